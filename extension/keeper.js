// A hidden page that exists while the relay runs. A worker that the browser stops would otherwise
// stay down until its next alarm, and nothing outside the browser can wake it. Connecting does.

function watch() {
  chrome.runtime.connect({ name: "keeper" }).onDisconnect.addListener(() => setTimeout(watch, 250));
}

watch();
