use std::fs;

use serde_json::json;

use crate::server::{Server, ok};
use crate::site::{Site, each, requiring, says};

const DNS: &str = "tf.test/acme/dns";

#[test]
fn reads_packed_and_unpacked_packages_for_init() {
    let site = Site::new();
    for path in [
        "a/tf.test/acme/dns/1.10.0/linux_amd64/terraform-provider-dns",
        "a/tf.test/acme/dns/terraform-provider-dns_1.9.0_darwin_arm64.zip",
        "a/tf.test/acme/dns/index.json",
        "b/TF.test/Acme/DNS/terraform-provider-dns_1.9.0_linux_amd64.zip",
        "b/tf.test/acme/dns/terraform-provider-dns_2.0.0-rc.1_linux_amd64.zip",
        "b/tf.test/acme/dns/v3.0.0/linux_amd64/terraform-provider-dns",
        "b/acme/dns/4.0.0/linux_amd64/terraform-provider-dns",
    ] {
        site.write(path, "");
    }
    let printed = site.snapshot(0, &["--mirror", "a", "--mirror", "b"]);
    says(&printed, "v3.0.0/linux_amd64, which `init` would not find");
    says(&printed, "4.0.0/linux_amd64/terraform-provider-dns, which");
    let releases = json!([
        {"version": "1.9.0", "platforms": ["darwin_arm64", "linux_amd64"]},
        {"version": "1.10.0", "platforms": ["linux_amd64"]},
        {"version": "2.0.0-rc.1", "platforms": ["linux_amd64"]},
    ]);
    assert_eq!(site.out()["providers"][DNS]["releases"], releases);
    assert_eq!(site.out()["closed"], true);
    assert!(site.proxy.asked().is_empty());

    site.write("root/main.tf", &requiring(">= 1.0"));
    says(&site.pinsight(0, &["init", "root", "--registry", "out.json"]), "1.10.0");
    let on_a_mac = site.pinsight(1, &["init", "root", "--registry", "out.json", "--platform", "darwin_arm64"]);
    says(&on_a_mac, "no build for darwin_arm64");
}

#[test]
fn a_release_that_the_mirror_lacks_goes_only_from_a_closed_snapshot() {
    let releases = json!([{"version": "1.0.0", "date": "2020-01-01"}, {"version": "2.0.0", "date": "2021-01-01"}]);
    let site = Site::holding(json!({"format": 1, "providers": {DNS: {"as_of": "2021-06-01", "releases": releases}}}));
    site.write("m/tf.test/acme/dns/terraform-provider-dns_1.0.0_linux_amd64.zip", "");
    site.snapshot(0, &["--mirror", "m"]);
    assert_eq!(each(&site.out()["providers"][DNS], "/date"), json!(["2020-01-01", "2021-01-01"]));
    assert_eq!(site.out()["providers"][DNS]["as_of"], "2021-06-01");

    says(&site.snapshot(0, &["--mirror", "m", "--closed"]), "1 release, 1 removed");
    assert_eq!(each(&site.out()["providers"][DNS], "/date"), json!(["2020-01-01"]));
    assert!(site.out()["providers"][DNS].get("withdrawn").is_none());
}

#[test]
fn refuses_a_folder_that_is_no_mirror() {
    let site = Site::new();
    says(&site.snapshot(2, &["--mirror", "m"]), "cannot read m");
    fs::create_dir(site.path("m")).unwrap();
    says(&site.snapshot(2, &["--mirror", "m"]), "HOST/NAMESPACE/TYPE");
    assert!(!site.path("out.json").exists());
}

#[cfg(unix)]
#[test]
fn follows_a_link_to_a_package_and_no_other() {
    let site = Site::new();
    site.write("store/binary", "");
    fs::create_dir_all(site.path("m/tf.test/acme/dns/1.0.0")).unwrap();
    std::os::unix::fs::symlink(site.path("store"), site.path("m/tf.test/acme/dns/1.0.0/linux_amd64")).unwrap();
    std::os::unix::fs::symlink(site.path("m"), site.path("m/loop")).unwrap();
    says(&site.snapshot(0, &["--mirror", "m"]), "left out m/loop");
    assert_eq!(each(&site.out()["providers"][DNS], "/version"), json!(["1.0.0"]));
}

#[test]
fn asks_a_network_mirror_in_place_of_the_registry() {
    let (site, mirror) = (Site::new(), Server::new());
    let folder = "/mirror/registry.terraform.io/hashicorp/null";
    mirror.on(&format!("{folder}/index.json"), ok(json!({"versions": {"3.10.0": {}, "3.2.0": {}}})));
    mirror.on(
        &format!("{folder}/3.2.0.json"),
        ok(json!({"archives": {"linux_amd64": {"url": "a"}, "darwin_arm64": {"url": "b"}}})),
    );
    mirror.on(&format!("{folder}/3.10.0.json"), ok(json!({"archives": {"linux_amd64": {"url": "c"}}})));
    site.snapshot(0, &["hashicorp/null", "--network-mirror", &format!("{}/mirror", mirror.url)]);
    let entry = &site.out()["providers"]["registry.terraform.io/hashicorp/null"];
    assert_eq!(each(entry, "/platforms"), json!([["darwin_arm64", "linux_amd64"], ["linux_amd64"]]));
    assert!(site.proxy.asked().is_empty());
}
