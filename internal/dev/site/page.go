package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

const (
	serversScript = `<script type="module" src="script/main.js">`
	sitesScript   = `<script defer src="page.js">`
)

// page is the server's page, with one script in place of its modules.
func page(source string) (files, error) {
	site, folder := files{}, os.DirFS(filepath.Join(source, pageFolder))
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "script" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			site[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(site["index.html"], []byte(serversScript)) {
		return nil, fmt.Errorf("index.html has no %s", serversScript)
	}
	site["index.html"] = bytes.Replace(site["index.html"], []byte(serversScript), []byte(sitesScript), 1)
	site["page.js"], err = bundle(filepath.Join(source, ownScripts))
	return site, err
}

// bundle joins the page's modules, with the site's transport in place of the server's.
func bundle(own string) ([]byte, error) {
	ownTransport := func(plugin esbuild.PluginBuild) {
		imports := esbuild.OnResolveOptions{Filter: `/transport\.js$`}
		plugin.OnResolve(imports, func(esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: filepath.Join(own, "transport.js")}, nil
		})
	}
	result := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir: own, EntryPoints: []string{"./site.js"}, Bundle: true,
		Format: esbuild.FormatIIFE, GlobalName: "foothold", Banner: map[string]string{"js": `"use strict";`},
		MinifyWhitespace: true, LogLevel: esbuild.LogLevelWarning,
		Plugins: []esbuild.Plugin{{Name: "transport", Setup: ownTransport}},
	})
	// A warning is of something, such as import.meta, that only works in a module.
	if len(result.Errors)+len(result.Warnings) > 0 {
		return nil, errors.New("cannot join the page's scripts")
	}
	return result.OutputFiles[0].Contents, nil
}
