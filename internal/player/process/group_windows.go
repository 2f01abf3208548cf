package process

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var outsideSignals []syscall.Signal

// group is a job object: Windows ends all its processes when the handle closes, even if the parent is killed.
type group struct {
	job  windows.Handle
	once sync.Once
}

func startGroup(command *exec.Cmd, spec Spec, _ []int) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, &Shortage{"no job object can be made: " + err.Error()}
	}
	g := &group{job: job}
	// It starts suspended, so that it can start no child before it is in the job.
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err = g.limit(spec.Memory); err == nil {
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
		return nil, &Shortage{"it cannot be put in a job object: " + err.Error()}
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
	if err := windows.AssignProcessToJobObject(g.job, handle); err != nil {
		return err
	}
	return resumeFirstThread(uint32(id))
}

// resumeFirstThread must search for the thread, because os/exec closes its handle.
func resumeFirstThread(id uint32) error {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(snapshot) }()
	row := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	for err = windows.Thread32First(snapshot, &row); err == nil && row.OwnerProcessID != id; {
		err = windows.Thread32Next(snapshot, &row)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, row.ThreadID)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(thread) }()
	_, err = windows.ResumeThread(thread)
	return err
}

func (g *group) kill() { g.release() }

func (g *group) release() { g.once.Do(func() { _ = windows.CloseHandle(g.job) }) }

// The job itself refuses allocations past the cap, and Windows documents no way to pause one.

func (*group) Pause()                       {}
func (*group) PauseSoon()                   {}
func (*group) Resume()                      {}
func (*group) FindChildren()                {}
func (*group) NewGame([]int)                {}
func (*group) ids() []int                   { return nil }
func (*group) record() (Offence, footprint) { return 0, footprint{} }

func isShortage(err error) bool {
	return slices.ContainsFunc([]error{
		windows.ERROR_NOT_ENOUGH_MEMORY, windows.ERROR_OUTOFMEMORY, windows.ERROR_COMMITMENT_LIMIT,
		windows.ERROR_NO_SYSTEM_RESOURCES, windows.ERROR_TOO_MANY_OPEN_FILES, windows.ERROR_NOT_ENOUGH_QUOTA,
	}, func(shortage error) bool { return errors.Is(err, shortage) })
}

func checkDescriptors() error { return nil }

type pipeReader struct{}

func (t *tail) follow(pipe *os.File) { _, _ = io.Copy(t, pipe) }

// catchUp cannot read a Windows pipe without blocking, so a move's last lines may be counted to the next.
func (*tail) catchUp(*os.File) {}
