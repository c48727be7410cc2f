//! The functions that the module exports to `web/src/worker.ts`, and those that it imports from there.
//!
//! An instance serves one request: the worker fills a `buffer` with each file, then one with the request, and calls
//! `run`. Only bytes cross, so a generator of bindings would save nothing, and would be one more tool to install.

#![allow(
    unsafe_code,
    reason = "exports and imports need the keyword; no pointer is followed on this side"
)]

use std::sync::Mutex;

use tilecram_assets::files::MemoryFiles;

use crate::messages::{Message, Request};

static BUFFERS: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Both copy the bytes before they return.
    safe fn receive_message(json: *const u8, length: usize);
    safe fn receive_attachment(bytes: *const u8, length: usize) -> usize;
}

#[unsafe(no_mangle)]
extern "C" fn describe() {
    send(&Message::choices());
}

/// Room for the worker to write to.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffers = BUFFERS.lock().expect("a panic ends the instance");
    let mut buffer = vec![0; length];
    let start = buffer.as_mut_ptr();
    buffers.push(buffer);
    start
}

#[unsafe(no_mangle)]
extern "C" fn run() {
    std::panic::set_hook(Box::new(|panic| send(&Message::Crash { message: panic.to_string() })));
    let mut buffers = std::mem::take(&mut *BUFFERS.lock().expect("a panic ends the instance"));
    let request: Request = serde_json::from_slice(&buffers.pop().unwrap_or_default())
        .expect("the worker writes a request");
    let files = MemoryFiles::from_iter(request.paths.iter().zip(buffers));
    let progress = |step, done, total| send(&Message::Progress { step, done, total });
    send(&Message::Outcome(crate::run(&request, &files, &progress)));
}

/// Gives the number by which a message can name these bytes.
pub fn attach(bytes: &[u8]) -> usize {
    receive_attachment(bytes.as_ptr(), bytes.len())
}

fn send(message: &Message) {
    let json = serde_json::to_vec(message).expect("a message is plain data");
    receive_message(json.as_ptr(), json.len());
}
