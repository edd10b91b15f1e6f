//! Takes a client's command to whichever part carries it out.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use store::table::{self, Command, Handler};
use store::{CommandError, LogLevel, Reply, Store};

use crate::error::{EngineError, EngineResult};
use crate::eval::{Scripts, Source};
use crate::functions::Functions;
use crate::host::{Host, Run};
use crate::random::Rand48;
use crate::script::Access;
use crate::{Client, Observer, ScriptOutcome};

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Decides `math.random` and the commands that pick at random. With 0, `math.random` is a new Redis's.
    pub seed: u32,
    pub log_level: LogLevel,
}

pub struct Server {
    host: Rc<Host>,
    scripts: Scripts,
    functions: Functions,
}

impl Server {
    pub fn new(options: Options) -> Self {
        let mut store = Store::new(options.seed.into());
        store.config.log_level = options.log_level;
        let host = Rc::new(Host {
            store: RefCell::new(store),
            observer: RefCell::default(),
            random: Cell::new(Rand48::starting_from(options.seed)),
            work: Cell::default(),
            run: Run::default(),
        });
        Self { scripts: Scripts::new(&host), functions: Functions::new(&host), host }
    }

    pub fn connect(&mut self) -> Client {
        Client::default()
    }

    /// Time stands still between calls of this.
    pub fn set_clock_us(&mut self, now_us: i64) {
        self.host.store.borrow_mut().set_clock_us(now_us);
    }

    pub fn store(&self) -> Ref<'_, Store> {
        self.host.store.borrow()
    }

    pub fn observe(&mut self, observer: Rc<dyn Observer>) {
        self.host.observer.replace(Some(observer));
    }

    /// Describes the script that the last command ran, if any.
    pub fn take_outcome(&mut self) -> ScriptOutcome {
        self.host.run.take_outcome()
    }

    /// `args` start with the command's name. The reply is in RESP3's kinds, whatever the client speaks.
    pub fn execute(&mut self, client: &mut Client, args: &[&[u8]]) -> Reply {
        self.take_outcome();
        match table::lookup(args) {
            Ok(command) => self.dispatch(client, command, args),
            Err(error) => error.reply(args),
        }
    }

    fn dispatch(&mut self, client: &mut Client, command: &'static Command, args: &[&[u8]]) -> Reply {
        if !matches!(command.handler, Handler::Engine) {
            return self.host.store.borrow_mut().execute(&mut client.session, command, args);
        }
        self.execute_own(client, command, args).unwrap_or_else(|error| error.reply(command.name))
    }

    fn execute_own(&mut self, client: &mut Client, command: &Command, words: &[&[u8]]) -> EngineResult {
        let (session, args) = (client.session, &words[command.name_words()..]);
        match command.name {
            "eval" => self.scripts.eval(session, Source::Text, Access::Any, args),
            "eval_ro" => self.scripts.eval(session, Source::Text, Access::ReadOnly, args),
            "evalsha" => self.scripts.eval(session, Source::Digest, Access::Any, args),
            "evalsha_ro" => self.scripts.eval(session, Source::Digest, Access::ReadOnly, args),
            "script|load" => self.scripts.load(args[0]),
            "script|exists" => Ok(self.scripts.exist(args)),
            "script|flush" => self.scripts.flush(args),
            "script|kill" | "function|kill" => Err(EngineError::NotBusy),
            "fcall" => self.functions.call(session, Access::Any, args),
            "fcall_ro" => self.functions.call(session, Access::ReadOnly, args),
            "function|load" => self.functions.load(args),
            "function|delete" => self.functions.delete(args[0]),
            "function|flush" if args.len() <= 1 => self.functions.flush(args),
            "function|restore" if args.len() <= 2 => self.functions.restore(args),
            "function|flush" | "function|restore" => Err(EngineError::FunctionSyntax(words[1].to_vec())),
            "function|list" => self.functions.list(args),
            "function|stats" => Ok(self.functions.stats()),
            "function|dump" => Ok(self.functions.dump()),
            _ => Err(CommandError::Unsupported.into()),
        }
    }
}
