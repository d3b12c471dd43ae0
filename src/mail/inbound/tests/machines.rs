use super::*;

fn reason(headers: &str) -> String {
    let from = if headers.contains("From:") { "" } else { FROM };
    match read(format!("{headers}\n{from}In-Reply-To: <{KEY}@example.org>\n\nf6\n")) {
        Reading::Person(_) => "person".into(),
        Reading::Machine { reason, .. } => reason,
    }
}

#[test]
fn a_machine_is_known_by_any_one_mark() {
    check(
        reason,
        [
            ("Auto-Submitted: Auto-Replied (vacation)", "automatic mail (Auto-Submitted)"),
            ("Auto-Submitted: auto-replied\nSubject: Re: stop", "automatic mail (Auto-Submitted)"),
            ("Precedence: bulk", "automatic mail (Precedence)"),
            ("X-Autoreply: yes", "automatic mail (X-Autoreply)"),
            ("X-Apple-Action: VACATION", "automatic mail (X-Apple-Action)"),
            ("Subject: [EXTERNAL] Automatische Antwort: Ataxx Board 101", "automatic mail (Subject)"),
            ("List-Id: <club.example.net>", "list mail (List-Id)"),
            ("Return-Path: < >", "null return path"),
            ("From MAILER-DAEMON Fri Dec 25 09:15:00 2026", "null return path"),
            ("From: do-not-reply@example.net", "no-reply sender"),
            ("From: MAILER-DAEMON", "delivery report"),
            ("From: Postmaster <Post_Master@example.net>", "delivery report"),
            ("X-Failed-Recipients: bob@example.net", "delivery report"),
            ("Content-Type: multipart/report; report-type=disposition-notification", "read receipt or complaint"),
            ("Content-Disposition: reaction", "reaction"),
            ("From: Games+tag@example.org", "our own mail"),
            ("X-Turnpost-Event: turn", "our own mail"),
            ("From: bob@example.net, eve@example.com", "several senders"),
            ("From: bob@example.net\nFrom: eve@example.com", "several senders"),
            ("From: Bob", "no sender that can be answered"),
        ],
    );
}

#[test]
fn a_person_is_not_taken_for_one() {
    let ordinary = [
        "Auto-Submitted: No (really)",
        "X-Auto-Response-Suppress: All",
        "Precedence: first-class",
        "X-Autoreply: no",
        "Return-Path: <bounces+123@relay.example.net>",
        "From bob@example.net Fri Dec 25 09:15:00 2026",
        "From: \"Postmaster, Pat\" <pat@example.net>",
        "From: =?utf-8?Q?B=C3=B6b=2C_Jr?= <BOB+noreply@example.net>",
        "From: bruno.replyk@example.net (Bruno)",
        "From: games@example.net",
        "Sender: assistant@example.net\nReply-To: noreply@example.net",
        "Subject: Out of office next week",
        "Subject: Re: Automatic reply: Ataxx",
        "Auto-Submitted: auto-replied\nSubject: stop",
    ];
    check(reason, ordinary.map(|headers| (headers, "person")));
}

#[test]
fn a_reaction_is_no_answer() {
    let gmail =
        multipart("alternative", &[part("text/plain", "👍"), part("text/vnd.google.email-reaction+json", "{}")]);
    for entity in [gmail, format!("\n[like]\tBob Example reacted to your message:\n____\n{HEADER_BLOCK}")] {
        assert!(matches!(read(format!("{FROM}{entity}")), Reading::Machine { reason, .. } if reason == "reaction"));
    }
}

fn bounce(entity: &str) -> Report {
    match read(format!("From: MAILER-DAEMON@example.net\n{entity}")) {
        Reading::Machine { report: Some(report), .. } => report,
        other => panic!("no report in {other:?}"),
    }
}

/// With a comment that must not sway the verdict.
fn returned() -> String {
    format!("Message-ID: <{KEY}@example.org>\nX-Turnpost-Event: turn\n\n  alice: 5.1.1 user unknown\n")
}

#[test]
fn a_status_report_gives_key_and_verdict() {
    for (fields, verdict) in [
        ("Action: failed\nStatus: 5.1.1", ReportedStatus::NoSuchMailbox),
        ("Action: failed\nStatus: 5.1.10", ReportedStatus::NoSuchMailbox),
        ("Action: failed\nStatus: 5.0.0\nDiagnostic-Code: smtp; 550 No such\n user", ReportedStatus::NoSuchMailbox),
        ("Action: failed\nStatus: 5.0.0", ReportedStatus::Failed),
        ("Action: failed\nStatus: 5.2.2", ReportedStatus::Failed),
        ("Action: failed\nStatus: 5.1.8\nDiagnostic-Code: smtp; sender address does not exist", ReportedStatus::Failed),
        ("Action: failed\nStatus: 4.1.1\nDiagnostic-Code: smtp; user unknown", ReportedStatus::Failed),
        ("Action: delayed\nStatus: 4.4.1", ReportedStatus::NotAFailure),
        ("Action: relayed\nStatus: 2.0.0", ReportedStatus::NotAFailure),
    ] {
        let status = format!("Reporting-MTA: dns; 10.5.1.1\n\nFinal-Recipient: rfc822; <Bob@example.net>\n{fields}\n");
        let parts = [
            part("text/plain", "News."),
            part("message/delivery-status", &status),
            part("message/rfc822", &returned()),
        ];
        let report = bounce(&multipart("report", &parts));
        assert_eq!(report.verdict, verdict, "{fields}");
        assert_eq!(report.keys, [Key::parse(KEY).unwrap()]);
    }
}

#[test]
fn a_bounce_in_prose_is_read_up_to_the_returned_mail() {
    for (words, verdict) in [
        ("Sorry, no mailbox here by that name.", ReportedStatus::NoSuchMailbox),
        ("The other side said: 550 5.1.1 Gibt es nicht", ReportedStatus::NoSuchMailbox),
        ("The mailbox is full.", ReportedStatus::Failed),
        ("It is delayed, and we will keep trying.", ReportedStatus::NotAFailure),
    ] {
        let report = bounce(&format!("\nAbout your mail to\n<bob@example.net>:\n{words}\n\n{}", returned()));
        assert_eq!((report.verdict, report.keys.len()), (verdict, 1), "{words}");
    }
}

#[test]
fn a_vacation_notice_is_no_report() {
    let notice = format!("Return-Path: <>\n{FROM}\nI am away.\n{}", quoted(SENT));
    assert!(matches!(read(notice), Reading::Machine { report: None, .. }));
}
