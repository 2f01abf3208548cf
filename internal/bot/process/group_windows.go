package process

import (
	"os/exec"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a job object: Windows ends all its processes when the handle closes, even if the parent is killed.
type group struct {
	job  windows.Handle
	once sync.Once
}

func startGroup(command *exec.Cmd, mebibytes int) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job}
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err = g.limit(mebibytes); err == nil {
		err = command.Start()
	}
	if err != nil {
		g.release()
		return nil, err
	}
	if err := g.adopt(command.Process.Pid); err != nil {
		g.release()
		_ = command.Process.Kill()
		_ = command.Wait()
		return nil, err
	}
	return g, nil
}

func (g *group) limit(mebibytes int) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if mebibytes > 0 {
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_JOB_MEMORY
		limits.JobMemoryLimit = uintptr(mebibytes) << 20
	}
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

func (g *group) adopt(id int) error {
	handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(id))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	return windows.AssignProcessToJobObject(g.job, handle)
}

func (g *group) kill() { g.release() }

func (g *group) release() { g.once.Do(func() { _ = windows.CloseHandle(g.job) }) }

// watchMemory has nothing to do: the job refuses allocations past the cap.
func (p *Process) watchMemory() {}

func splitWords(command string) ([]string, error) { return windows.DecomposeCommandLine(command) }
