//! Fetches the password or token afresh for each login, so that a changed one needs no restart.

use std::{path::Path, process::Stdio, time::Duration};

use data_encoding::BASE64;
use tokio::process::Command;

use super::{Fault, fault::FaultKind, oauth};
use crate::config::{self, Credential, Login, Password, Secret};

const COMMAND_PATIENCE: Duration = Duration::from_secs(30);

/// What we show a server to be let in.
#[derive(Clone)]
pub struct LoginSecret {
    pub username: String,
    pub secret: Secret,
    pub is_token: bool,
}

impl LoginSecret {
    /// `refused` is a token that must not be offered again.
    pub async fn obtain(login: &Login, section: &str, refused: Option<Secret>) -> Result<Self, Fault> {
        let (secret, is_token) = match &login.credential {
            Credential::OAuth(settings) => (oauth::access_token(settings, refused).await?, true),
            Credential::Password(source) => (password(source, section).await?, false),
        };
        Ok(Self { username: login.username.clone(), secret, is_token })
    }

    /// The client's one message in XOAUTH2 for a token, or in PLAIN (RFC 4616) for a password.
    pub fn sasl(&self) -> String {
        let (user, secret) = (&self.username, self.secret.expose());
        let message = if self.is_token {
            format!("user={user}\x01auth=Bearer {secret}\x01\x01")
        } else {
            format!("\0{user}\0{secret}")
        };
        BASE64.encode(message.as_bytes())
    }

    /// Some servers repeat what they were sent when they refuse it.
    pub fn redact(&self, said: &str) -> String {
        let secret = self.secret.expose();
        let escaped = secret.replace('\\', "\\\\").replace('"', "\\\"");
        let forms = [self.sasl(), BASE64.encode(secret.as_bytes()), escaped, secret.into()];
        forms.iter().fold(said.into(), |said, form| said.replace(form, "…"))
    }
}

async fn password(source: &Password, section: &str) -> Result<Secret, Fault> {
    let (key, found) = match source {
        Password::Given(secret) => return Ok(secret.clone()),
        Password::File(path) => {
            let unreadable = |error| format!("cannot read {}: {error}; check the path and its owner", path.display());
            ("password_file", tokio::fs::read(path).await.map_err(unreadable))
        }
        Password::Command { line, dir } => ("password_command", output(line.expose(), dir).await),
        // The name is left out: an operator may have put the password itself there.
        Password::Environment(name) => {
            let unset = |_| "that variable is not set; set it where Turnpost is started".into();
            ("password_env", std::env::var(name).map(String::into_bytes).map_err(unset))
        }
    };
    let first_line = |bytes: Vec<u8>| {
        let text = config::decode(&bytes).unwrap_or_default();
        let line = text.lines().next().filter(|line| !line.is_empty() && !line.contains(char::is_control));
        line.map(Secret::new).ok_or_else(|| "its first line must be the password, as text".into())
    };
    found
        .and_then(first_line)
        .map_err(|why| Fault::new(FaultKind::Login, format!("no password from `{section}.{key}`: {why}")))
}

async fn output(line: &str, dir: &Path) -> Result<Vec<u8>, String> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
    let mut command = Command::new(shell);
    command.args([flag, line]).current_dir(dir).stdin(Stdio::null()).kill_on_drop(true);
    let why = match tokio::time::timeout(COMMAND_PATIENCE, command.output()).await {
        Ok(Ok(done)) if done.status.success() => return Ok(done.stdout),
        Ok(Ok(done)) => format!("failed ({})", done.status),
        Ok(Err(error)) => format!("did not start ({error})"),
        Err(_) => "did not finish".into(),
    };
    Err(format!("the command {why}; try it by hand, as the user who runs Turnpost"))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;
    use crate::mail::transport::testing::assert_says;

    #[tokio::test]
    async fn a_password_is_the_first_line_of_its_source() {
        let dir = tempfile::tempdir().unwrap();
        std::fs::write(dir.path().join("secret"), "\u{feff} two words\r\na note\r\n").unwrap();
        let command = Password::Command { line: Secret::new("cat secret"), dir: dir.path().into() };
        for source in [Password::File(dir.path().join("secret")), command] {
            assert_eq!(password(&source, "inbound").await.unwrap().expose(), " two words");
        }
        let variable = Password::Environment("CARGO_PKG_NAME".into());
        assert_eq!(password(&variable, "inbound").await.unwrap().expose(), "turnpost");
    }

    #[tokio::test]
    async fn a_source_that_fails_is_named_and_not_quoted() {
        let command = |line| Password::Command { line: Secret::new(line), dir: ".".into() };
        for (source, words) in [
            (Password::File("no/such".into()), "`inbound.password_file`: cannot read no/such"),
            (command("echo hunter2; exit 3"), "`inbound.password_command`: the command failed (exit status: 3)"),
            (command("echo"), "first line"),
            (Password::Environment("hunter2".into()), "`inbound.password_env`: that variable is not set"),
        ] {
            let said = password(&source, "inbound").await.unwrap_err().to_string();
            assert!(!said.contains("hunter2"));
            assert_says(said, words);
        }
    }
}
