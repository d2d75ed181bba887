//! A guest that imports sockets. The sandbox must refuse to link it, so it never runs.

fn main() {
    _ = std::net::TcpListener::bind("127.0.0.1:0");
}
