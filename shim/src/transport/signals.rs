//! Requests to stop: Ctrl-C, and on Unix SIGTERM too.

use crate::Error;
use tokio::signal;

pub struct Signals {
    #[cfg(unix)]
    streams: (signal::unix::Signal, signal::unix::Signal),
    #[cfg(windows)]
    streams: (signal::windows::CtrlC, signal::windows::CtrlBreak),
}

impl Signals {
    pub fn listen() -> Result<Self, Error> {
        #[cfg(unix)]
        let streams = {
            use signal::unix::{SignalKind, signal};
            signal(SignalKind::interrupt())
                .and_then(|first| Ok((first, signal(SignalKind::terminate())?)))
        };
        #[cfg(windows)]
        let streams =
            signal::windows::ctrl_c().and_then(|first| Ok((first, signal::windows::ctrl_break()?)));
        Ok(Self { streams: streams.map_err(Error::io("listen for signals"))? })
    }

    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.streams.0.recv() => {}
            _ = self.streams.1.recv() => {}
        }
    }
}
