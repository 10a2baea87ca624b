package cli

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// These types are the JUnit format as Ant and Jenkins read it. They hold no raw XML,
// so the encoder escapes every text, and replaces the characters that XML cannot hold.
type (
	junitFile struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name      string      `xml:"name,attr"`
		Tests     int         `xml:"tests,attr"`
		Failures  int         `xml:"failures,attr"`
		Errors    int         `xml:"errors,attr"`
		Skipped   int         `xml:"skipped,attr"`
		Time      string      `xml:"time,attr"`
		Timestamp string      `xml:"timestamp,attr"`
		Cases     []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name  string `xml:"name,attr"`
		Class string `xml:"classname,attr"`
		Time  string `xml:"time,attr"`
		// Failure is for a step that failed, and Error for a run that was refused or cut short.
		Failure *junitRemark `xml:"failure"`
		Error   *junitRemark `xml:"error"`
		Skipped *junitRemark `xml:"skipped"`
		Output  string       `xml:"system-out,omitempty"`
	}
	junitRemark struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

func remark(text string) *junitRemark {
	return &junitRemark{Message: consent.Plain(text, 300), Text: text}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }

// reportToJUnit calls run, and writes its result to a path unless that is empty.
// The file reports an error from the start, so that a command that is killed leaves no older report in its place.
func reportToJUnit(path, rowsPath, slug string, run func() (bridge.FlowReply, error)) error {
	if path == "" {
		_, err := run()
		return err
	}
	if isSameFile(path, rowsPath) {
		return errors.New("--junit would replace the file of rows; choose another name")
	}
	started := time.Now()
	unfinished := errors.New("the command was ended before the run was")
	if err := writeJUnit(path, junitOf(slug, started, bridge.FlowReply{}, unfinished)); err != nil {
		return err
	}
	reply, err := run()
	return errors.Join(err, writeJUnit(path, junitOf(slug, started, reply, err)))
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func writeJUnit(path string, suite junitSuite) error {
	data, err := xml.MarshalIndent(junitFile{Suite: suite}, "", "  ")
	if err == nil {
		err = os.WriteFile(path, []byte(xml.Header+string(data)+"\n"), 0o600)
	}
	if err != nil {
		return fmt.Errorf("--junit: %w", err)
	}
	return nil
}

// junitOf makes one case of a single run, or one of each row. An error that no case tells of gets a case of its own.
func junitOf(slug string, started time.Time, reply bridge.FlowReply, runErr error) junitSuite {
	suite := junitSuite{Name: slug, Time: seconds(time.Since(started)), Timestamp: started.Format("2006-01-02T15:04:05")}
	_, isTold := errors.AsType[rowsNotDone](runErr)
	if reply.Outcome != nil {
		suite.add(caseOfRun(slug, reply.Outcome))
		isTold = reply.Outcome.Error != ""
	}
	if reply.Rows != nil {
		for _, row := range reply.Rows.Rows {
			suite.add(caseOfRow(row))
		}
	}
	if runErr != nil && !isTold {
		suite.add(junitCase{Name: slug, Time: seconds(0), Error: remark(runErr.Error())})
	}
	return suite
}

func (s *junitSuite) add(c junitCase) {
	c.Class = "flow." + s.Name
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

func caseOfRun(slug string, outcome *library.Outcome) junitCase {
	var steps strings.Builder
	writeSteps(&steps, outcome)
	c := junitCase{Name: slug, Time: seconds(outcome.Took), Output: steps.String()}
	if outcome.Error != "" {
		c.Failure = remark(outcome.Error)
	}
	return c
}

func caseOfRow(row library.RowOutcome) junitCase {
	c := junitCase{Name: fmt.Sprint("row ", row.Number), Time: seconds(time.Duration(row.TookMs) * time.Millisecond)}
	when := ""
	if row.Earlier {
		when = "In an earlier run: "
	}
	switch {
	case row.State == store.RowFailed:
		c.Failure = remark(when + row.Error)
	case row.State == store.RowUnknown:
		c.Error = remark(when + row.Error)
	case row.State == store.RowNotRun:
		c.Skipped = remark("The row has not run.")
	case row.Earlier:
		c.Skipped = remark("The row was done in an earlier run.")
	}
	return c
}
