//! Scores the verdicts on a folder of real bounces, with the Sisimai library as the referee.

use std::{collections::BTreeMap, env, fs, process::Command};

use super::*;

/// Prints each file that Sisimai can read, with its reason for the first recipient.
const REFEREE: &str = r#"for my $file (glob "*.eml") {
    my $found = Sisimai->make($file, delivered => 1, vacation => 1) or next;
    print $file, " ", $found->[0]->reason, "\n";
}"#;

#[test]
#[ignore = "needs libsisimai-perl, and a folder of bounces in BOUNCES"]
fn verdicts_agree_with_sisimai() {
    let folder = env::var("BOUNCES").unwrap();
    let labels = Command::new("perl").args(["-MSisimai", "-e", REFEREE]).current_dir(&folder).output().unwrap();
    assert!(labels.status.success());
    let mut scores: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
    for (file, reason) in str::from_utf8(&labels.stdout).unwrap().lines().filter_map(|line| line.split_once(' ')) {
        let class = match reason {
            "userunknown" | "hostunknown" | "hasmoved" | "notaccept" => "no such address",
            // Mostly "user unknown", said only after the text of the mail.
            "filtered" => "filtered",
            _ => "another cause",
        };
        let report = match read(fs::read(format!("{folder}/{file}")).unwrap()) {
            Reading::Machine { report, .. } => report,
            Reading::Person(_) => None,
        };
        let suspends = report.as_ref().is_some_and(|report| report.verdict == ReportedStatus::NoSuchMailbox);
        if suspends != (class != "another cause") {
            println!("{file}: {reason}, but {:?}", report.map(|report| (report.verdict, report.words)));
        }
        let (suspended, all) = scores.entry(class).or_default();
        (*suspended, *all) = (*suspended + u32::from(suspends), *all + 1);
    }
    println!("Suspended, of all in the class: {scores:?}");
    let share = |class| f64::from(scores[class].0) / f64::from(scores[class].1);
    assert!(share("no such address") > 0.85 && share("another cause") < 0.07);
}
