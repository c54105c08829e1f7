//! Service discovery, and the provider registry, module registry and network mirror protocols.

use std::collections::BTreeMap;

use pinsight::gathering;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Result;
use super::http::{Access, Client, Reply, Url};
use super::merge::{Listed, Releases};
use super::subject::{Section, Subject};

pub struct Servers {
    pub client: Client,
    /// Where discovery starts, if not at the host itself.
    hosts: BTreeMap<String, Url>,
    network_mirror: Option<Url>,
    /// Failures are kept too, so that a dead host costs one time-out.
    discovered: BTreeMap<String, Result<Reply>>,
}

#[derive(Deserialize)]
struct Versions {
    versions: Vec<ListedVersion>,
}

#[derive(Deserialize)]
struct ListedVersion {
    version: String,
    platforms: Option<Vec<Platform>>,
}

#[derive(Deserialize)]
struct Platform {
    os: String,
    arch: String,
}

impl Servers {
    pub fn new(client: Client, hosts: BTreeMap<String, Url>, network_mirror: Option<Url>) -> Self {
        Self { client, hosts, network_mirror, discovered: BTreeMap::new() }
    }

    /// The network mirror to ask in place of the subject's registry.
    pub fn mirror_of(&self, subject: &Subject) -> Option<&Url> {
        self.network_mirror.as_ref().filter(|_| subject.section == Section::Providers)
    }

    pub fn releases(&mut self, subject: &Subject) -> Result<Releases> {
        let listed = match self.mirror_of(subject) {
            Some(mirror) => self.in_mirror(&mirror.join(&format!("./{subject}/"))?)?,
            None => self.in_registry(subject)?,
        };
        let mut releases = Releases::new();
        for listed in listed {
            match gathering::version(listed.name.strip_prefix('v').unwrap_or(&listed.name)) {
                Some(version) => drop(releases.insert(version, listed)),
                None => say!("  {subject}: left out {:?}, which is not a version", listed.name),
            }
        }
        // Taken at its word, an empty list would withdraw every release.
        if releases.is_empty() { Err("the server lists no release of it".into()) } else { Ok(releases) }
    }

    /// Where a module release's package is, as a module source.
    pub fn location(&mut self, subject: &Subject, version: &str) -> Result<String> {
        #[derive(Deserialize)]
        struct Download {
            location: String,
        }
        let reply = self.ask(subject, &format!("{version}/download"))?;
        // OpenTofu's registry answers in the body, and Terraform's in a header.
        match reply.json::<Download>("a location") {
            Ok(download) => absolute(&reply, &download.location),
            Err(_) => redirection(&reply),
        }
    }

    fn in_registry(&mut self, subject: &Subject) -> Result<Vec<Listed>> {
        #[derive(Deserialize)]
        struct Modules {
            modules: Vec<Versions>,
        }
        const WHAT: &str = "a list of versions";
        let reply = self.ask(subject, "versions")?;
        let list = match subject.section {
            Section::Modules => reply.json::<Modules>(WHAT)?.modules.into_iter().next(),
            _ => Some(reply.json::<Versions>(WHAT)?),
        };
        let listed = |ListedVersion { version, platforms }| {
            let platforms = platforms.into_iter().flatten().map(|Platform { os, arch }| format!("{os}_{arch}"));
            Listed { name: version, date: None, platforms: platforms.collect() }
        };
        Ok(list.into_iter().flat_map(|list| list.versions).map(listed).collect())
    }

    fn in_mirror(&self, folder: &Url) -> Result<Vec<Listed>> {
        #[derive(Deserialize)]
        struct Index {
            versions: BTreeMap<String, IgnoredAny>,
        }
        #[derive(Deserialize)]
        struct Packages {
            archives: BTreeMap<String, IgnoredAny>,
        }
        let get = |name: &str| self.client.get(&folder.join(&format!("./{name}.json"))?, Access::WithToken);
        let with_platforms = |name: String| {
            let archives = match gathering::version(&name) {
                Some(_) => get(&name)?.json::<Packages>("a list of packages")?.archives,
                None => BTreeMap::new(),
            };
            Ok(Listed { name, date: None, platforms: archives.into_keys().collect() })
        };
        get("index")?.json::<Index>("a mirror's index")?.versions.into_keys().map(with_platforms).collect()
    }

    fn ask(&mut self, subject: &Subject, endpoint: &str) -> Result<Reply> {
        let (host, path) = subject.split();
        let service =
            self.service(host, if subject.section == Section::Modules { "modules.v1" } else { "providers.v1" })?;
        self.client.get(&service.join(&format!("./{path}/{endpoint}"))?, Access::WithToken)
    }

    fn service(&mut self, host: &str, id: &str) -> Result<Url> {
        let discovered = self.discovered.entry(host.into()).or_insert_with(|| {
            let start = self.hosts.get(host).cloned().map_or_else(|| Url::folder(&format!("https://{host}")), Ok)?;
            self.client.get(&start.join(".well-known/terraform.json")?, Access::WithToken)
        });
        let reply = discovered.as_ref().map_err(|error| format!("no registry was found at {host}: {error}"))?;
        let services: BTreeMap<String, serde_json::Value> = reply.json("a list of services")?;
        let base = services.get(id).and_then(|base| base.as_str());
        Url::folder(&reply.url.resolve(base.ok_or_else(|| format!("{host} has no {id} service"))?)?)
    }
}

/// The module source that a reply's `X-Terraform-Get` header points to.
pub fn redirection(reply: &Reply) -> Result<String> {
    let location = reply.header("x-terraform-get");
    absolute(reply, location.ok_or_else(|| format!("{} does not say where the package is", reply.url))?)
}

fn absolute(reply: &Reply, location: &str) -> Result<String> {
    let is_relative = ["/", "./", "../"].iter().any(|start| location.starts_with(start));
    if is_relative { reply.url.resolve(location) } else { Ok(location.into()) }
}
