use std::fs;

use serde_json::Value;

use crate::site::{Site, says};

const PACKAGE: &str = "m/tf.test/acme/dns/terraform-provider-dns_1.0.0_linux_amd64.zip";

#[test]
fn leaves_a_file_that_is_no_snapshot_alone() {
    let site = Site::new();
    site.write(PACKAGE, "");
    for (text, words) in [("{\"name\": \"a package\"}", "malformed"), ("{\"format\": 2}", "newer release")] {
        site.write("out.json", text);
        says(&site.snapshot(2, &["--mirror", "m"]), words);
        assert_eq!(site.read("out.json"), text);
    }
}

#[test]
fn bad_usage_asks_nobody_and_writes_nothing() {
    let site = Site::new();
    says(&site.snapshot(2, &[]), "required");
    says(&site.snapshot(2, &["--all"]), "there is none");
    says(&site.snapshot(2, &["tf.test/acme/dns", "a/b/c/d/e"]), "`a/b/c/d/e` is neither");
    says(&site.snapshot(2, &["tf.test/acme/dns", "--needed-by", "nowhere"]), "not a folder");
    says(&site.snapshot(2, &["tf.test/acme/dns", "--network-mirror", "mirror.test"]), "not an http or https URL");
    says(&site.pinsight(2, &["snapshot", "nowhere/out.json", "tf.test/acme/dns"]), "cannot write");
    assert!(site.proxy.asked().is_empty());
    assert_eq!(fs::read_dir(site.path("")).unwrap().count(), 0);
}

#[test]
fn a_refresh_of_the_bundled_file_keeps_its_other_entries_and_its_layout() {
    let (site, old) = (Site::new(), include_str!("../../../pinsight/data/snapshot.json"));
    site.write("out.json", old);
    site.write("m/a.test/acme/dns/1.0.0/linux_amd64/binary", "");
    site.snapshot(0, &["--mirror", "m"]);
    let added = "\"a.test/acme/dns\":{\"releases\":[\n{\"version\":\"1.0.0\",\"platforms\":[\"linux_amd64\"]}]},\n";
    let new = site.read("out.json").replacen(added, "", 1);
    assert_eq!(new.lines().count(), old.lines().count());
    assert!(new.parse::<Value>().unwrap() == old.parse::<Value>().unwrap());
}

#[cfg(unix)]
#[test]
fn replaces_the_file_whole_and_keeps_its_mode_and_links_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let site = Site::new();
    site.write(PACKAGE, "");
    site.write("data/real.json", "{\"format\": 1}");
    fs::set_permissions(site.path("data/real.json"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("data/real.json", site.path("out.json")).unwrap();
    let reader = fs::File::open(site.path("out.json")).unwrap();
    site.snapshot(0, &["--mirror", "m"]);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "{\"format\": 1}");
    says(&site.read("data/real.json"), "tf.test/acme/dns");
    assert_eq!(fs::metadata(site.path("out.json")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(site.path("data")).unwrap().count(), 1);
}
