//! Standard input and output. A client's pipe or socket is polled by the thread that runs the calls,
//! which saves each call two hand-overs. A file or a terminal gets tokio's blocking threads.

use tokio::io::{AsyncRead, AsyncWrite};
#[cfg(unix)]
use {
    std::os::fd::{AsFd, OwnedFd},
    tokio::net::{UnixStream, unix::pipe},
};

pub fn input() -> Box<dyn AsyncRead + Send + Unpin> {
    let stdin = tokio::io::stdin();
    #[cfg(unix)]
    if let Ok(socket) = duplicate(&stdin).and_then(socket) {
        return Box::new(socket);
    } else if let Ok(pipe) = duplicate(&stdin).and_then(pipe::Receiver::from_owned_fd) {
        return Box::new(pipe);
    }
    Box::new(stdin)
}

pub fn output() -> Box<dyn AsyncWrite + Send + Unpin> {
    let stdout = tokio::io::stdout();
    #[cfg(unix)]
    if let Ok(socket) = duplicate(&stdout).and_then(socket) {
        return Box::new(socket);
    } else if let Ok(pipe) = duplicate(&stdout).and_then(pipe::Sender::from_owned_fd) {
        return Box::new(pipe);
    }
    Box::new(stdout)
}

#[cfg(unix)]
fn duplicate(stream: &impl AsFd) -> std::io::Result<OwnedFd> {
    stream.as_fd().try_clone_to_owned()
}

#[cfg(unix)]
fn socket(descriptor: OwnedFd) -> std::io::Result<UnixStream> {
    let socket = std::os::unix::net::UnixStream::from(descriptor);
    // This fails for anything but a socket.
    socket.local_addr()?;
    socket.set_nonblocking(true)?;
    UnixStream::from_std(socket)
}
