//! Headless Chromium, whose WGSL compiler shares no code with naga. It runs scripts in one page.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use spirv_inlay_examples::Result;
use tiny_http::{Header, Request, Response, Server};

const FLAGS: &str = "--headless --no-first-run --disable-quic --disable-background-networking --disable-component-update \
    --disable-sync --enable-logging=stderr --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader \
    --use-angle=swiftshader --enable-unsafe-swiftshader --disable-gpu-watchdog \
    --enable-features=Vulkan --use-vulkan=swiftshader";

/// The browser, and the server of its page and of `target/pages`.
pub struct Browser {
    process: Child,
    server: Server,
    /// The page waits for its next script as the reply to this.
    waiting: Option<Request>,
    folder: PathBuf,
}

impl Browser {
    /// Starts `INLAY_CHROMIUM`, or else `chromium`.
    pub fn open() -> Result<Self> {
        let server = Server::http("127.0.0.1:0").map_err(|error| error.to_string())?;
        let address = server.server_addr().to_string();
        let folder =
            std::env::temp_dir().join(format!("inlay-browser-{}", address.replace(':', "-")));
        fs::create_dir_all(&folder)?;
        // As root, Chromium does not start with its sandbox.
        let is_root = Command::new("id")
            .arg("-u")
            .output()
            .is_ok_and(|it| it.stdout == b"0\n");
        let process = Command::new(std::env::var_os("INLAY_CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS.split(' ').chain(is_root.then_some("--no-sandbox")))
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!("--user-data-dir={}", folder.display()))
            .arg(format!("http://{address}/"))
            .stdout(Stdio::null())
            .stderr(File::create(folder.join("log"))?)
            .spawn()?;
        let mut browser = Self {
            process,
            server,
            waiting: None,
            folder,
        };
        browser.answer().map(|_| browser)
    }

    /// The value of a JavaScript expression, once it has settled.
    pub fn evaluate(&mut self, script: &str) -> Result<String> {
        self.waiting
            .take()
            .ok_or("the page is gone")?
            .respond(Response::from_string(script))?;
        self.answer()
    }

    /// Runs one workgroup of `code`, and gives the buffers back. Each has its binding in group 0, and
    /// WebGPU's name for its type. Without any, the code is only compiled.
    pub fn compute(
        &mut self,
        code: &str,
        buffers: &[(u32, &str, &[u32])],
    ) -> Result<Vec<Vec<u32>>> {
        let buffers = String::from_iter(
            buffers
                .iter()
                .map(|(binding, ty, words)| format!("[{binding}, {ty:?}, {words:?}],")),
        );
        let answer = self.evaluate(&format!("compute({code:?}, [{buffers}])"))?;
        let words = |list: &str| list.split(',').map(|it| Ok(it.parse()?)).collect();
        answer.split_terminator(';').map(words).collect()
    }

    /// All that was written to the console.
    pub fn console(&self) -> Vec<String> {
        let log = fs::read_to_string(self.folder.join("log")).unwrap_or_default();
        let messages = log.split("\n[").filter(|it| it.contains(":CONSOLE"));
        messages.map(String::from).collect()
    }

    fn answer(&mut self) -> Result<String> {
        loop {
            let mut request = self
                .server
                .recv_timeout(Duration::from_secs(300))?
                .ok_or("the browser does not answer")?;
            let pages = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/pages");
            let (bytes, ty) = match request.url() {
                "/next" => {
                    let body = std::io::read_to_string(request.as_reader())?;
                    self.waiting = Some(request);
                    let refusal =
                        || format!("{body}\n{}", self.console().pop().unwrap_or_default());
                    return Ok(body.strip_prefix("ok ").ok_or_else(refusal)?.to_owned());
                }
                "/" => (include_bytes!("browser.html").to_vec(), "text/html"),
                name if name.ends_with(".js") => {
                    (fs::read(pages.join(&name[1..]))?, "text/javascript")
                }
                name => (fs::read(pages.join(&name[1..]))?, "application/wasm"),
            };
            let header = Header::from_bytes("Content-Type", ty).map_err(|()| "a bad header")?;
            request.respond(Response::from_data(bytes).with_header(header))?;
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        _ = fs::remove_dir_all(&self.folder);
    }
}
