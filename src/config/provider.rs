//! The published settings of the large mail providers.

use super::Quota;
use crate::domain::address::Address;

pub struct Provider {
    /// As given to `turnpost init --provider`.
    pub id: &'static str,
    pub name: &'static str,
    /// The domains of its own addresses.
    pub domains: &'static [&'static str],
    /// Each takes TLS on port 993.
    pub imap_host: &'static str,
    pub smtp_host: &'static str,
    pub smtp_port: u16,
    /// That of the cheapest plan that has IMAP.
    pub quota: Quota,
    /// Where to get a password for a program; `None` where only OAuth is let in.
    pub app_password: Option<&'static str>,
    pub oauth: Option<Endpoints>,
}

#[derive(Clone, Copy)]
pub struct Endpoints {
    pub auth_url: &'static str,
    pub token_url: &'static str,
    pub scope: &'static str,
}

const MICROSOFT: Endpoints = Endpoints {
    auth_url: "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
    token_url: "https://login.microsoftonline.com/common/oauth2/v2.0/token",
    scope: "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access",
};

pub const PROVIDERS: &[Provider] = &[
    Provider {
        id: "gmail",
        name: "Gmail",
        domains: &["gmail.com", "googlemail.com"],
        imap_host: "imap.gmail.com",
        smtp_host: "smtp.gmail.com",
        smtp_port: 465,
        quota: Quota { per_minute: None, per_day: Some(500) },
        app_password: Some("myaccount.google.com/apppasswords, once 2-Step Verification is on"),
        oauth: Some(Endpoints {
            auth_url: "https://accounts.google.com/o/oauth2/v2/auth?access_type=offline&prompt=consent",
            token_url: "https://oauth2.googleapis.com/token",
            scope: "https://mail.google.com/",
        }),
    },
    Provider {
        id: "microsoft",
        name: "Microsoft 365",
        domains: &[],
        imap_host: "outlook.office365.com",
        smtp_host: "smtp.office365.com",
        smtp_port: 587,
        quota: Quota { per_minute: Some(30), per_day: Some(10_000) },
        app_password: None,
        oauth: Some(MICROSOFT),
    },
    Provider {
        id: "outlook",
        name: "Outlook.com",
        domains: &["outlook.com", "hotmail.com", "live.com", "msn.com"],
        imap_host: "outlook.office365.com",
        smtp_host: "smtp-mail.outlook.com",
        smtp_port: 587,
        quota: Quota { per_minute: Some(30), per_day: Some(300) },
        app_password: None,
        oauth: Some(MICROSOFT),
    },
    Provider {
        id: "fastmail",
        name: "Fastmail",
        domains: &["fastmail.com", "fastmail.fm"],
        imap_host: "imap.fastmail.com",
        smtp_host: "smtp.fastmail.com",
        smtp_port: 465,
        quota: Quota { per_minute: Some(30), per_day: Some(4_000) },
        app_password: Some("Fastmail's Settings, under Privacy & Security"),
        oauth: None,
    },
    Provider {
        id: "icloud",
        name: "iCloud",
        domains: &["icloud.com", "me.com", "mac.com"],
        imap_host: "imap.mail.me.com",
        smtp_host: "smtp.mail.me.com",
        smtp_port: 587,
        quota: Quota { per_minute: None, per_day: Some(1_000) },
        app_password: Some("account.apple.com, under Sign-In and Security"),
        oauth: None,
    },
];

impl Provider {
    pub fn of_host(host: &str) -> Option<&'static Self> {
        PROVIDERS
            .iter()
            .find(|known| [known.imap_host, known.smtp_host].iter().any(|own| own.eq_ignore_ascii_case(host)))
    }
}

impl Quota {
    /// The provider's limits, or the lower one that the address brings.
    pub fn usual(provider: Option<&Provider>, address: &Address) -> Self {
        let usual = provider.map(|known| known.quota).unwrap_or_default();
        Self { per_day: Self::per_day_of_domain(address).or(usual.per_day), ..usual }
    }

    /// Microsoft lets a tenant's default domain mail 100 outside recipients a day, whatever the plan.
    pub fn per_day_of_domain(address: &Address) -> Option<u32> {
        address.domain().ends_with(".onmicrosoft.com").then_some(100)
    }
}
