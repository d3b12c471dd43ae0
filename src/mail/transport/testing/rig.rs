//! A private Dovecot and Postfix, from `tests/mail-rig`. Needs root.
//!
//! `tests/server` includes this file too, so it uses nothing of the crate.

use std::{collections::HashMap, path::Path, process::Command};

use tempfile::TempDir;

pub struct Rig {
    dir: TempDir,
    settings: HashMap<String, String>,
}

impl Rig {
    /// With `token_info`, Dovecot also takes the OAuth tokens that this address vouches for.
    pub fn start(token_info: Option<&str>) -> Self {
        let mut rig = Self { dir: TempDir::with_prefix_in("rig", "/tmp").unwrap(), settings: HashMap::new() };
        let printed = output(rig.command("start").env("RIG_TOKEN_INFO", token_info.unwrap_or_default()));
        let pairs = printed.lines().filter_map(|line| line.strip_prefix("RIG_")?.split_once('='));
        rig.settings = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        rig
    }

    pub fn control(&self, verb: &str) {
        output(&mut self.command(verb));
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    /// Runs Dovecot's tool on the mailbox of `games`.
    pub fn doveadm(&self, command: &str, arguments: &[&str]) -> String {
        let mut doveadm = Command::new("doveadm");
        doveadm.arg("-c").arg(self.dir().join("dovecot.conf"));
        output(doveadm.args(command.split(' ')).args(["-u", "games"]).args(arguments))
    }

    /// What `mail-rig` has printed, less the `RIG_`.
    pub fn setting(&self, name: &str) -> &str {
        &self.settings[name]
    }

    /// `[inbound]` and `[outbound]` for games@example.test. `security` is for both.
    pub fn transports(&self, security: &str) -> String {
        let ports =
            if security == "tls" { ["IMAPS_PORT", "SUBMISSIONS_PORT"] } else { ["IMAP_PORT", "SUBMISSION_PORT"] };
        let [imap, smtp] = ports.map(|port| {
            let [port, ca, password] = [port, "CA", "PASSWORD"].map(|name| self.setting(name));
            format!("host = 'localhost'\nport = {port}\nsecurity = '{security}'\nca_file = '{ca}'\nusername = 'games'\npassword = '{password}'")
        });
        format!("[inbound]\nkind = 'imap'\n{imap}\n[outbound]\nkind = 'smtp'\n{smtp}")
    }

    fn command(&self, verb: &str) -> Command {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mail-rig"));
        command.arg(verb).arg(self.dir());
        command
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.command("stop").status().ok();
    }
}

fn output(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}
