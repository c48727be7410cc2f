//! Headless Chromium, driven through its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};
use tilecram_assets::Grid;
use tilecram_assets::picture::Rgba;
use tilecram_testkit::Scratch;

/// Chromium talks on descriptors 3 and 4, which only a shell can open without `unsafe`. As root it has no sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox
exec "${CHROMIUM:-chromium}" "$@" --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --user-data-dir=profile --window-size=1280,2000 \
    --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1"#;

/// Its name, its code, and what it types.
type Key = (&'static str, u8, &'static str);
pub const TAB: Key = ("Tab", 9, "");
pub const ENTER: Key = ("Enter", 13, "\r");

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    events: Vec<Value>,
    _profile: Scratch,
}

impl Browser {
    pub fn open(page: &Path) -> Self {
        let profile = Scratch::default();
        let mut shell = profile.command("sh");
        let mut process = shell
            .args(["-c", LAUNCH])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Self { process, replies, session: None, events: Vec::new(), _profile: profile };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Log", "Network", "Runtime"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        while browser.evaluate("location.protocol + document.readyState") != "file:complete" {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        browser
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let mut reply =
            self.call("Runtime.evaluate", json!({"expression": expression, "returnByValue": true}));
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    /// Moves the mouse to a point in an element, given as shares of its width and height.
    pub fn hover(&mut self, selector: &str, (across, down): (f64, f64)) {
        let frame = self.frame(selector);
        let side = |name: &str| frame[name].as_f64().unwrap();
        let (x, y) = (side("x") + across * side("width"), side("y") + down * side("height"));
        // The first move shows a screen's cells, and the second finds one of them.
        for x in [x - 1.0, x] {
            self.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
        }
    }

    pub fn press(&mut self, (key, code, text): Key) {
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// `scheme` is `light` or `dark`.
    pub fn emulate(&mut self, width: usize, scheme: &str) {
        let screen =
            json!({"width": width, "height": 4000, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        self.call("Emulation.setEmulatedMedia", json!({"features": features}));
    }

    /// An element's pixels, as they are shown.
    pub fn photograph(&mut self, selector: &str) -> Grid<Rgba> {
        let mut clip = self.frame(selector);
        clip["scale"] = 1.into();
        let reply = self.call("Page.captureScreenshot", json!({"clip": clip}));
        crate::decode_png(reply["data"].as_str().unwrap())
    }

    fn frame(&mut self, selector: &str) -> Value {
        self.evaluate(&format!(
            "document.querySelector({selector:?}).getBoundingClientRect().toJSON()"
        ))
    }

    /// What the style sheet writes before or after an element.
    pub fn content(&mut self, selector: &str, side: &str) -> Value {
        self.evaluate(&format!(
            "getComputedStyle(document.querySelector({selector:?}), '::{side}').content"
        ))
    }

    /// The parameters of each event of one kind so far.
    pub fn events(&self, method: &str) -> Vec<&Value> {
        let events = self.events.iter().filter(|event| event["method"] == method);
        events.map(|event| &event["params"]).collect()
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        let mut message = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("chromium is installed, and keeps running");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"].is_number() {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = None;
        let _ = self.send("Browser.close", json!({}));
        let _ = self.process.wait();
    }
}
