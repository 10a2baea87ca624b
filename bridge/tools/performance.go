package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type startTraceArgs struct {
	Reload     bool    `json:"reload,omitempty" doc:"Reload the page, to measure its load."`
	AutoStop   bool    `json:"autoStop,omitempty" doc:"Stop by itself after durationMs."`
	DurationMs float64 `json:"durationMs,omitempty" default:"5000" range:"1 300000"`
	inTab
}

func (catalog) StartTrace() Tool {
	return define(about{
		name:        "performance_start_trace",
		description: "Start a performance trace of a page. End it with performance_stop_trace.",
		scopes:      "network.observe", reach: adds,
	}, func(ctx context.Context, call *browser.Call, a startTraceArgs) (reply, error) {
		var limit time.Duration
		if a.AutoStop {
			limit = millis(a.DurationMs)
		}
		return answer(fields{"reload": a.Reload, "autoStop": a.AutoStop}), call.StartTrace(ctx, a.where(), a.Reload, limit)
	})
}

type stopTraceArgs struct {
	SaveToDownloads *bool  `json:"saveToDownloads,omitempty" doc:"Also save the trace, for DevTools."`
	FilenamePrefix  string `json:"filenamePrefix,omitempty" doc:"Also save it, under this name."`
}

func (catalog) StopTrace() Tool {
	return define(about{
		name:        "performance_stop_trace",
		description: "Stop the trace and get its figures: LCP, CLS, long tasks, requests.",
		scopes:      "network.observe; files.download to save", reach: adds,
	}, func(ctx context.Context, call *browser.Call, a stopTraceArgs) (reply, error) {
		var name string
		if saves(a.SaveToDownloads, a.FilenamePrefix) {
			name = cmp.Or(a.FilenamePrefix, "performance_trace") + ".json"
		}
		trace, err := call.Trace(ctx, name)
		result := answer(traceFields(trace), fields{"saved": nil})
		if trace.Path != "" {
			result.fields["saved"] = savedFile(trace.Path)
		}
		return result, err
	})
}

func traceFields(trace browser.Traced) fields {
	return fields{"url": trace.URL, "durationMs": trace.Duration.Milliseconds(), "eventCount": trace.Digest.Events, "metrics": trace.Digest.Metrics}
}

type insightArgs struct {
	InsightName string  `json:"insightName,omitempty" doc:"LongTasks, SlowestRequests or RenderBlocking. Anything else gives all."`
	TimeoutMs   float64 `json:"timeoutMs,omitempty" default:"60000" range:"1 600000"`
}

func (catalog) AnalyzeInsight() Tool {
	return define(about{
		name:        "performance_analyze_insight",
		description: "Explain the last trace: its long tasks, and its slowest and render-blocking requests.",
		scopes:      "network.observe",
	}, func(ctx context.Context, call *browser.Call, a insightArgs) (reply, error) {
		ctx, cancel := context.WithTimeout(ctx, consent.Patience+millis(a.TimeoutMs))
		defer cancel()
		trace, err := call.Trace(ctx, "")
		d := trace.Digest
		insight := fields{"longTasks": d.LongTasks, "slowestRequests": d.SlowestRequests, "renderBlocking": d.RenderBlocking}
		for name, found := range insight {
			if strings.EqualFold(name, a.InsightName) {
				insight = fields{name: found}
			}
		}
		summary := fmt.Sprintf("CLS %g; %d long tasks, blocking for %g ms; %d requests, of which %d held up rendering.",
			d.Metrics.CLS, d.Metrics.LongTasks, d.Metrics.TotalBlockingTime, d.Metrics.Requests, d.Blocking)
		if d.Metrics.LCP != nil {
			summary = fmt.Sprintf("LCP %g ms; %s", *d.Metrics.LCP, summary)
		}
		return answer(traceFields(trace), fields{"summary": summary, "insight": insight, "topEventNames": d.TopEventNames}), err
	})
}
