//! Pointing, stepping, zooming and replaying.

use pinsight_timeline::internal::{Axis, Part, Row, Step, View};

use crate::projects::{self, AWS, aws, aws_row, labels, report, report_as_of, view};

fn index_of(row: &Row, version: &str) -> usize {
    row.dependency().releases.iter().position(|release| release.version.to_string() == version).unwrap()
}

#[test]
fn the_first_frame_holds_the_lock_and_the_upgrade_but_not_ancient_history() {
    let row = aws_row(&view(&aws(&["~> 5.50"], Some("5.50.0"))));
    let in_sight = |version| row.release_x(index_of(&row, version)).is_some();
    assert!(in_sight("5.50.0") && in_sight("5.100.0") && !in_sight("3.0.0"));
}

#[test]
fn pointing_at_a_release_gives_its_date_and_why() {
    let row = aws_row(&view(&aws(&["~> 5.50"], None)));
    let index = index_of(&row, "6.0.0");
    assert_eq!(row.release_at(row.release_x(index).unwrap().into()), Some(index));
    let tip = row.release_tip(index).unwrap();
    assert_eq!((tip.title.as_str(), &tip.note[..7]), ("6.0.0", "2025-06"));
    assert!(tip.body.contains("~> 5.50"), "{tip:?}");
}

#[test]
fn zooming_keeps_the_release_under_the_pointer_in_place() {
    let mut view = view(&aws(&["~> 5.50"], None));
    let row = aws_row(&view);
    let index = index_of(&row, "5.80.0");
    let x = row.release_x(index).unwrap();
    view.zoom(&row, 2.0, Some(x.into()));
    assert!(aws_row(&view).release_x(index).unwrap().abs_diff(x) <= 1);
}

#[test]
fn stepping_by_majors_brings_each_into_sight() {
    let mut view = view(&aws(&["~> 5.50"], None));
    let mut release = aws_row(&view).main_release();
    for expected in ["5.0.0", "4.0.0", "3.0.0"] {
        release = aws_row(&view).step(release, Step::PreviousMajor);
        view.reveal(&aws_row(&view), release);
        assert_eq!(aws_row(&view).release_tip(release).unwrap().title, expected);
        assert!(aws_row(&view).release_x(release).is_some());
    }
}

#[test]
fn a_lane_and_its_source_line_find_each_other() {
    let row = aws_row(&view(&aws(&["~> 5.50", ">= 5.60"], None)));
    for lane in 0..2 {
        let source = row.source(lane).unwrap();
        assert_eq!(row.lanes_at(&source.file, source.line), [Part::Lane(lane)]);
    }
    assert_eq!(row.lanes_at("versions.tf", 1), []);
}

#[test]
fn a_replay_moves_the_selection_and_holds_the_frame_still() {
    let project = aws(&["~> 5.50"], None);
    let mut view = view(&project);
    let place = |view: &View| aws_row(view).release_x(index_of(&aws_row(view), "5.60.0"));
    let (before, history) = (place(&view), view.history().unwrap());
    view.set_report(report_as_of(&project, Some(&history.opening)));
    assert_eq!(aws_row(&view).dependency().selected.as_ref().unwrap().to_string(), "5.50.0");
    assert_eq!((place(&view), view.history()), (before, Some(history)));
}

#[test]
fn on_the_calendar_a_day_is_at_one_place_in_every_row() {
    let mut view = view(&aws(&["~> 5.50"], None));
    view.set_axis(Axis::Calendar);
    let place =
        |row: &Row| row.scene().drawing.labels.iter().find(|label| label.text() == "2025").unwrap().bounds().left;
    let before = place(&view.rows()[0]);
    view.drag(&aws_row(&view), 30.0);
    assert_eq!(view.rows().iter().map(place).collect::<Vec<_>>(), [before + 30; 2]);
}

#[test]
fn a_replay_does_not_show_a_withdrawal_that_is_yet_to_come() {
    let row = aws_row(&View::new(report_as_of(&aws(&["~> 5.50"], None), Some("2024-12-01"))));
    let why = |version| row.release_tip(index_of(&row, version)).unwrap().body;
    assert!(why("5.71.0").starts_with("Withdrawn") && why("6.1.0").starts_with("Not yet"));
}

#[test]
fn beside_a_failure_only_the_rows_that_the_files_name_show_at_first() {
    let mut view = view(&projects::eks());
    let names = |view: &View| view.shown().iter().map(|row| row.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&view), ["hashicorp/aws", "module.eks"]);
    view.set_report(report_as_of(&projects::eks(), Some("2025-01-01")));
    assert_eq!(names(&view), ["hashicorp/aws", "module.eks"]);
    view.show_all_rows();
    assert_eq!((names(&view).len() > 6, view.hidden_rows()), (true, 0));
}

#[test]
fn a_terse_row_does_not_repeat_the_verdict() {
    let mut view = view(&projects::eks());
    let repeats = |view: &View| labels(&aws_row(view)).iter().any(|label| label.starts_with("No version"));
    assert!(repeats(&view));
    view.set_terse(true);
    assert!(!repeats(&view));
}

#[test]
fn the_row_that_is_edited_opens() {
    let project = |cli| {
        projects::single(&format!(
            "terraform {{\n required_version = \"{cli}\"\n}}\n{}",
            projects::requiring("hashicorp/aws", "~> 5.50")
        ))
    };
    let open = |view: &View| view.rows().iter().map(|row| row.heading_tip().is_none()).collect::<Vec<_>>();
    let mut view = view(&project(">= 1.5"));
    assert_eq!(open(&view), [false, true]);
    view.set_report(report(&project(">= 1.6")));
    assert_eq!(open(&view), [true, false]);
}

#[test]
fn an_edit_redraws_only_the_rows_that_it_changes() {
    let mut view = view(&aws(&["~> 5.50"], None));
    let before = view.rows();
    view.set_report(report(&aws(&["~> 5.60"], None)));
    let changed = view.rows().into_iter().zip(before).filter(|(new, old)| !new.looks_like(old));
    assert_eq!(changed.map(|(row, _)| row.dependency().id.clone()).collect::<Vec<_>>(), [AWS]);
}
