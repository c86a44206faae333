//! The server's end of its workers. It never waits for one.

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::{env, thread};

use lsp_server::{Message, Notification, Request, RequestId};
use xc_device::system;

use super::server::Event;
use super::{Purpose, Task};

pub struct Worker {
    pub id: u32,
    pub subject: PathBuf,
    pub purpose: Purpose,
    /// The requests that it has yet to answer.
    pub owed: Vec<RequestId>,
    child: Child,
    input: Sender<Message>,
}

impl Worker {
    pub fn start(id: u32, subject: &Path, flags: &[OsString], task: Task, events: Sender<Event>) -> io::Result<Worker> {
        let mut command = Command::new(env::current_exe()?);
        command.arg("analyse").arg(subject).args(flags);
        system::end_with_this_thread(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");
        let (purpose, (input, to_send)) = (task.purpose, mpsc::channel::<Message>());
        thread::spawn(move || {
            let first = Notification::new("xc/task".to_owned(), task).into();
            [first].into_iter().chain(to_send).try_for_each(|message: Message| message.write(&mut stdin))
        });
        let last_words = thread::spawn(move || io::read_to_string(stderr).unwrap_or_default());
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            while let Ok(Some(message)) = Message::read(&mut stdout) {
                _ = events.send(Event::Worker(id, message));
            }
            events.send(Event::WorkerEnded(id, last_words.join().unwrap_or_default())).is_ok()
        });
        Ok(Worker { id, subject: subject.to_owned(), purpose, owed: Vec::new(), child, input })
    }

    pub fn ask(&mut self, request: Request) {
        self.owed.push(request.id.clone());
        // If it has ended, the server is about to hear of that.
        _ = self.input.send(request.into());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Both fail only if it has ended already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
