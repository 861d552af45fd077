//! The one thread that watches and compiles for every `Live`.

use super::exporters;
use super::files::Files;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::{Arc, Weak};
use alloc::{format, vec, vec::Vec};
use core::sync::atomic::{AtomicBool, Ordering};
use spirv_inlay_codegen::reload::{Recipe, Relied, Reloaded, in_parallel};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The least time between two looks at the files. A save must stand this long to be compiled.
const PAUSE: Duration = Duration::from_millis(20);

/// How long an empty or missing file must stay so, to be taken at its word.
const PATIENCE: Duration = Duration::from_millis(500);

/// With many files, the thread rests this many times as long as a look takes.
const REST_PER_LOOK: u32 = 200;

/// What a shader's files give now, for each variant. `None` while they are those of the build.
pub(super) type Latest = Option<Arc<Result<Vec<Reloaded>, String>>>;

struct Mailbox {
    recipes: Vec<&'static str>,
    is_full: AtomicBool,
    /// One for each recipe. A newer delivery replaces one that was not fetched.
    latest: Mutex<Option<Vec<Latest>>>,
}

impl Mailbox {
    fn deliver(&self, latest: Vec<Latest>) {
        *lock(&self.latest) = Some(latest);
        self.is_full.store(true, Ordering::Release);
    }
}

pub(super) struct Subscription {
    mailbox: Arc<Mailbox>,
    _thread: Option<Arc<Thread>>,
}

impl Subscription {
    pub fn new(recipes: Vec<&'static str>) -> Self {
        static RUNNING: Mutex<Weak<Thread>> = Mutex::new(Weak::new());
        let mailbox = Arc::new(Mailbox {
            recipes,
            is_full: AtomicBool::new(false),
            latest: Mutex::new(None),
        });
        let mut running = lock(&RUNNING);
        let thread = running.upgrade().map_or_else(Thread::start, Ok);
        match &thread {
            Ok(thread) => {
                *running = Arc::downgrade(thread);
                _ = thread
                    .subscribe
                    .as_ref()
                    .map(|sender| sender.send(Arc::downgrade(&mailbox)));
            }
            Err(error) => mailbox.deliver(vec![Some(Arc::new(Err(format!(
                "cannot start a thread to watch shaders on: {error}"
            ))))]),
        }
        Self {
            mailbox,
            _thread: thread.ok(),
        }
    }

    pub fn receive(&self) -> Option<Vec<Latest>> {
        let is_full = self.mailbox.is_full.swap(false, Ordering::Acquire);
        is_full.then(|| lock(&self.mailbox.latest).take()).flatten()
    }
}

struct Thread {
    subscribe: Option<Sender<Weak<Mailbox>>>,
    handle: Option<JoinHandle<()>>,
}

impl Thread {
    fn start() -> std::io::Result<Arc<Self>> {
        let (sender, receiver) = mpsc::channel();
        let handle = thread::Builder::new()
            .name("inlay-reload".into())
            .spawn(move || Watcher::default().run(&receiver))?;
        Ok(Arc::new(Self {
            subscribe: Some(sender),
            handle: Some(handle),
        }))
    }
}

impl Drop for Thread {
    /// Waits for a compile that is under way: glslang must not run while the process exits.
    fn drop(&mut self) {
        self.subscribe = None;
        _ = self.handle.take().map(JoinHandle::join);
    }
}

struct Shader {
    recipe: Recipe,
    /// Its files, each with the content that `latest` comes from.
    seen: Vec<(PathBuf, Option<u64>)>,
    latest: Latest,
}

#[derive(Default)]
struct Watcher {
    mailboxes: Vec<Weak<Mailbox>>,
    /// By the address of the recipe's text.
    shaders: BTreeMap<usize, Shader>,
    files: Files,
    /// The quickest look at the present files. Slower ones were interrupted.
    look_time: Option<Duration>,
}

impl Watcher {
    fn run(mut self, subscriptions: &Receiver<Weak<Mailbox>>) {
        let mut may_be_stale = false;
        loop {
            let rest = self
                .look_time
                .filter(|_| !may_be_stale)
                .map_or(PAUSE, |time| PAUSE.max(time * REST_PER_LOOK));
            match subscriptions.recv_timeout(rest) {
                Ok(mailbox) => {
                    self.subscribe(mailbox);
                    may_be_stale = true;
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => self.forget_the_dropped(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let start = Instant::now();
            let has_changed = self.files.look();
            self.look_time = Some(start.elapsed().min(self.look_time.unwrap_or(Duration::MAX)));
            if has_changed {
                may_be_stale = true;
            } else if may_be_stale && !self.files.is_any_unfinished(PATIENCE) {
                may_be_stale = !self.reload();
            }
        }
    }

    fn subscribe(&mut self, weak: Weak<Mailbox>) {
        let Some(mailbox) = weak.upgrade() else {
            return;
        };
        for text in &mailbox.recipes {
            if !self.shaders.contains_key(&key(text))
                && let Some(recipe) = Recipe::parse(text)
            {
                let mut seen = recipe.files.clone();
                seen.iter().for_each(|(path, _)| _ = self.files.watch(path));
                // Without its sources, a deployed program has nothing to reload and nothing to report.
                if seen
                    .first()
                    .is_some_and(|(main, _)| self.files.hash(main).is_none())
                {
                    seen.iter_mut()
                        .for_each(|(path, hash)| *hash = self.files.hash(path));
                }
                self.shaders.insert(
                    key(text),
                    Shader {
                        recipe,
                        seen,
                        latest: None,
                    },
                );
            }
        }
        let latest = self.latest(&mailbox);
        if latest.iter().any(Option::is_some) {
            mailbox.deliver(latest);
        }
        self.mailboxes.push(weak);
        self.look_time = None;
    }

    fn latest(&self, mailbox: &Mailbox) -> Vec<Latest> {
        (mailbox.recipes.iter())
            .map(|text| self.shaders.get(&key(text))?.latest.clone())
            .collect()
    }

    fn forget_the_dropped(&mut self) {
        let count = self.mailboxes.len();
        self.mailboxes.retain(|mailbox| mailbox.strong_count() > 0);
        if self.mailboxes.len() < count {
            let mailboxes = self.mailboxes.iter().filter_map(Weak::upgrade);
            let keys: BTreeSet<usize> = mailboxes
                .flat_map(|mailbox| mailbox.recipes.clone())
                .map(key)
                .collect();
            self.shaders.retain(|key, _| keys.contains(key));
            self.forget_unused_files();
        }
    }

    fn forget_unused_files(&mut self) {
        let seen = self.shaders.values().flat_map(|shader| &shader.seen);
        let used: BTreeSet<&Path> = seen.map(|(path, _)| path.as_path()).collect();
        self.files.retain(|path| used.contains(path));
        self.look_time = None;
    }

    /// Compiles the shaders whose files have changed. If a file changes meanwhile, it delivers
    /// nothing and returns false, since a compiler may have read half of a save.
    fn reload(&mut self) -> bool {
        let is_stale = |shader: &Shader| {
            shader
                .seen
                .iter()
                .any(|(path, hash)| self.files.hash(path) != *hash)
        };
        let stale: Vec<(&usize, &Shader)> = self
            .shaders
            .iter()
            .filter(|(_, shader)| is_stale(shader))
            .collect();
        if stale.is_empty() {
            return true;
        }
        let keys: Vec<usize> = stale.iter().map(|(key, _)| **key).collect();
        let mut attempts = in_parallel(&stale, |(_, shader)| {
            shader.recipe.attempt(Relied::Everything)
        });
        let compiled = attempts.iter().filter(|attempt| attempt.result.is_ok());
        for broken in exporters::check(BTreeSet::from_iter(
            compiled.flat_map(|attempt| &attempt.files),
        )) {
            for attempt in attempts
                .iter_mut()
                .filter(|attempt| attempt.result.is_ok() && broken.concerns(&attempt.files))
            {
                attempt.result = Err(broken.error.clone());
                attempt.files.extend_from_slice(&broken.files);
            }
        }

        // What a newly included file held when it was compiled is not known.
        let files = attempts.iter().flat_map(|attempt| &attempt.files);
        let is_any_new = files.filter(|path| self.files.watch(path)).count() > 0;
        if self.files.look() || is_any_new {
            return false;
        }
        for (key, attempt) in keys.iter().zip(attempts) {
            if let Some(shader) = self.shaders.get_mut(key) {
                shader.seen = attempt
                    .files
                    .into_iter()
                    .map(|path| (path.clone(), self.files.hash(&path)))
                    .collect();
                shader.latest = Some(Arc::new(attempt.result));
            }
        }
        for mailbox in self.mailboxes.iter().filter_map(Weak::upgrade) {
            if mailbox
                .recipes
                .iter()
                .any(|text| keys.binary_search(&key(text)).is_ok())
            {
                mailbox.deliver(self.latest(&mailbox));
            }
        }

        self.forget_unused_files();
        true
    }
}

fn key(recipe: &str) -> usize {
    recipe.as_ptr().addr()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
