//! A small HTTP server on loopback, which answers one request per connection.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::Project;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    /// Without the `?`.
    pub query: String,
    /// By name in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    fn read(stream: impl Read) -> io::Result<Self> {
        let mut stream = BufReader::new(stream);
        let mut lines = stream.by_ref().lines();
        let first = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
        let mut words = first.split(' ');
        let method = words.next().unwrap_or_default().to_owned();
        let target = words.next().unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers: BTreeMap<_, _> = lines
            .map_while(|line| {
                let line = line.ok()?;
                let (name, value) = line.split_once(':')?;
                Some((name.to_lowercase(), value.trim().to_owned()))
            })
            .collect();
        let length = headers.get("content-length");
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        stream.read_exact(&mut body)?;
        Ok(Self {
            method,
            path: path.to_owned(),
            query: query.to_owned(),
            headers,
            body,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Response {
    /// `None` hangs up.
    status: Option<u16>,
    headers: BTreeMap<String, String>,
    body: Arc<[u8]>,
}

impl Response {
    pub fn new(status: u16, body: impl AsRef<[u8]>) -> Self {
        let body: Arc<[u8]> = body.as_ref().into();
        Self {
            status: Some(status),
            headers: [("content-length".into(), body.len().to_string())].into(),
            body,
        }
    }

    pub fn ok(body: impl AsRef<[u8]>) -> Self {
        Self::new(200, body)
    }

    pub fn status(status: u16) -> Self {
        Self::new(status, "")
    }

    pub fn json(json: serde_json::Value) -> Self {
        Self::ok(json.to_string()).header("content-type", "application/json")
    }

    /// Drops the connection without an answer.
    pub fn hang_up() -> Self {
        Self {
            status: None,
            ..Self::ok("")
        }
    }

    pub fn header(mut self, name: &str, value: impl ToString) -> Self {
        self.headers.insert(name.to_lowercase(), value.to_string());
        self
    }

    fn write(&self, stream: &mut impl Write) -> io::Result<()> {
        let Some(status) = self.status else {
            return Ok(());
        };
        let mut head = format!("HTTP/1.1 {status} Test\r\nconnection: close\r\n");
        for (name, value) in &self.headers {
            head.push_str(&format!("{name}: {value}\r\n"));
        }
        stream.write_all(format!("{head}\r\n").as_bytes())?;
        stream.write_all(&self.body)?;
        stream.flush()
    }
}

/// Stops accepting connections when dropped.
pub struct Server {
    address: SocketAddr,
    shared: Arc<Shared>,
}

struct Shared {
    handler: Box<dyn Fn(&Request) -> Response + Send + Sync>,
    tls: bool,
    requests: Mutex<Vec<Request>>,
    stopped: AtomicBool,
}

impl Server {
    pub fn http(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::start(Box::new(handler), false)
    }

    /// Clients accept its certificate after [`Project::trusting_servers`].
    pub fn https(handler: impl Fn(&Request) -> Response + Send + Sync + 'static) -> Self {
        Self::start(Box::new(handler), true)
    }

    fn start(handler: Box<dyn Fn(&Request) -> Response + Send + Sync>, tls: bool) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let shared = Arc::new(Shared {
            handler,
            tls,
            requests: Mutex::default(),
            stopped: AtomicBool::new(false),
        });
        let server = shared.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if server.stopped.load(Ordering::SeqCst) {
                    break;
                }
                let server = server.clone();
                thread::spawn(move || server.serve(stream));
            }
        });
        Self { address, shared }
    }

    /// `127.0.0.1:PORT`
    pub fn host(&self) -> String {
        self.address.to_string()
    }

    /// Without a final slash.
    pub fn url(&self) -> String {
        let scheme = if self.shared.tls { "https" } else { "http" };
        format!("{scheme}://{}", self.address)
    }

    /// Every request so far, in order of arrival.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener, so that it sees the flag.
        let _ = TcpStream::connect(self.address);
    }
}

impl Shared {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        if !self.tls {
            return self.answer(stream);
        }
        // As a proxy, it answers for every host itself.
        let mut first = [0];
        stream.peek(&mut first)?;
        if first == *b"C" {
            Request::read(&mut stream)?;
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        }
        let connection = ServerConnection::new(IDENTITY.config.clone()).unwrap();
        self.answer(StreamOwned::new(connection, stream))
    }

    fn answer(&self, mut stream: impl Read + Write) -> io::Result<()> {
        let request = Request::read(&mut stream)?;
        self.requests.lock().unwrap().push(request.clone());
        (self.handler)(&request).write(&mut stream)
    }
}

struct Identity {
    certificate: String,
    config: Arc<ServerConfig>,
}

static IDENTITY: LazyLock<Identity> = LazyLock::new(|| {
    let names = [
        "127.0.0.1",
        "localhost",
        "*.googleapis.com",
        "*.blob.core.windows.net",
        "login.microsoftonline.com",
        "management.azure.com",
    ]
    .map(str::to_owned);
    let made = rcgen::generate_simple_self_signed(names).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let crypto = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = ServerConfig::builder_with_provider(crypto)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![made.cert.der().clone()], key.into())
        .unwrap();
    Identity {
        certificate: made.cert.pem(),
        config: Arc::new(config),
    }
});

impl Project {
    /// Sends every HTTPS request of later commands to `server`, which stands in for Google's and Azure's hosts.
    pub fn proxied_by(mut self, server: &Server) -> Self {
        self.set_env("HTTPS_PROXY", format!("http://{}", server.host()));
        self.trusting_servers()
    }

    /// Makes every later command accept the certificate of [`Server::https`].
    pub fn trusting_servers(mut self) -> Self {
        let file = self.home().join("servers.pem");
        self.write(&file, &IDENTITY.certificate);
        self.set_env("SSL_CERT_FILE", file);
        self
    }
}
