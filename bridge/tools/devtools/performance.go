package devtools

import (
	"context"
	"fmt"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/digest"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

const (
	autoStopAfter = 5 * time.Second
	insightSet    = "NAVIGATION_0"
	insightNames  = "LongTasks, SlowestRequests, RenderBlocking"
)

type stopTraceArgs struct {
	onPage
	FilePath string `json:"filePath,omitempty" doc:"Also save the trace there, for DevTools."`
}

type startTraceArgs struct {
	stopTraceArgs
	Reload      bool `json:"reload,omitempty" default:"true"`
	AutoStop    bool `json:"autoStop,omitempty" default:"true" doc:"Stop after 5 s and return the figures."`
	IgnoreCache bool `json:"ignoreCache,omitempty"`
}

func (c catalog) StartTrace() tools.Tool {
	return define(c, about{Name: "performance_start_trace", Description: "Record a performance trace of a page.", Harmless: true},
		func(ctx context.Context, j *job, a startTraceArgs) error {
			if j.SetLoading(browser.Loading{IgnoreCache: a.IgnoreCache}); !a.AutoStop {
				j.say("The performance trace is being recorded. Use performance_stop_trace to stop it.")
				return j.StartTrace(ctx, j.where, a.Reload, 0)
			} else if err := j.StartTrace(ctx, j.where, a.Reload, autoStopAfter); err != nil {
				return err
			}
			j.AwaitTrace(ctx)
			return stopTrace(ctx, j, a.stopTraceArgs)
		})
}

func (c catalog) StopTrace() tools.Tool {
	return define(c, about{Name: "performance_stop_trace", Description: "Stop the trace and get its figures: LCP, CLS, long tasks, requests.", Harmless: true}, stopTrace)
}

func stopTrace(ctx context.Context, j *job, a stopTraceArgs) error {
	trace, err := j.Trace(ctx, fileName(a.FilePath, ".json"))
	if trace.Path != "" {
		j.say("The raw trace data was saved to " + trace.Path + ".")
	}
	j.say("The performance trace has been stopped.", "## Summary of Performance trace findings:", "URL: "+trace.URL, "## insight set id: "+insightSet)
	j.metrics(trace.Digest.Metrics)
	j.say("Available insights: " + insightNames)
	return err
}

func (j *job) metrics(m digest.Metrics) {
	j.say("Metrics (lab / observed):")
	if m.LCP != nil {
		j.say(fmt.Sprintf("  - LCP: %g ms, element: %s", *m.LCP, m.LCPElement))
	}
	if m.FCP != nil {
		j.say(fmt.Sprintf("  - FCP: %g ms", *m.FCP))
	}
	j.say(fmt.Sprintf("  - CLS: %.2f", m.CLS), fmt.Sprintf("  - Long tasks: %d, blocking for %g ms", m.LongTasks, m.TotalBlockingTime), fmt.Sprint("  - Requests: ", m.Requests))
}

type insightArgs struct {
	onPage
	Set  string `json:"insightSetId" doc:"A trace has one: NAVIGATION_0."`
	Name string `json:"insightName" doc:"LongTasks, SlowestRequests or RenderBlocking. Anything else gives all."`
}

func (c catalog) AnalyzeInsight() tools.Tool {
	return define(c, about{Name: "performance_analyze_insight", Description: "Explain a part of the last trace.", ReadOnly: true},
		func(ctx context.Context, j *job, a insightArgs) error {
			trace, err := j.Trace(ctx, "")
			d := trace.Digest
			insights := map[string][]string{"LongTasks": nil, "SlowestRequests": wordRequests(d.SlowestRequests), "RenderBlocking": wordRequests(d.RenderBlocking)}
			for _, task := range d.LongTasks {
				insights["LongTasks"] = append(insights["LongTasks"], fmt.Sprintf("- %g ms, from %g ms", task.Duration, task.Start))
			}
			names := []string{a.Name}
			if _, known := insights[a.Name]; !known {
				names = []string{"LongTasks", "SlowestRequests", "RenderBlocking"}
				j.say("There is no insight of that name. These are all that there are.")
				j.metrics(d.Metrics)
			}
			for _, name := range names {
				if j.say("## Insight Title: " + name); len(insights[name]) == 0 {
					j.say("None.")
				}
				j.say(insights[name]...)
			}
			return err
		})
}

func wordRequests(requests []digest.Request) (lines []string) {
	for _, r := range requests {
		lines = append(lines, fmt.Sprintf("- %s: %g ms, from %g ms, %d bytes", r.URL, r.Duration, r.Start, r.Bytes))
	}
	return lines
}
