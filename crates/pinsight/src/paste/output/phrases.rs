//! What the CLIs print, from Terraform 0.12 on, and what each phrase tells. `phrase` describes the notation.
//!
//! Our own texts may hold `{provider}`, `{version}`, `{name}`, `{list}` and `{binary}`.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fact {
    /// A progress line with nothing else in it.
    Progress,
    Passed,
    Download,
    /// All of a provider's clauses, merged.
    Wanted,
    Reused,
    Installed,
    Cli,
    Platform,
    InUse,
    /// In the JSON form of `terraform version`, the start of the list and then each item.
    Selections,
    Selection,
    TreeOfConfiguration,
    TreeOfState,
    Branch(&'static str),
    Leaf,
    /// The provider that the current error is about.
    Subject,
    /// A name or a version to go with the current error.
    Aside,
    /// The file and the line that the current error points at.
    Cited,
    OtherError,
    /// The detail of an error, and the summary that it comes under.
    Detail(Fault, &'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    NoMatch,
    Locked,
    Gone,
    Absent,
    NoBuild,
    Core,
    NoModuleRelease,
    InvalidConstraint,
    /// Needs no more than our text.
    Told(&'static str),
}

use Fact::*;
use Fault::*;

pub(super) const QUERY: &str = "Failed to query available provider packages";
pub(super) const RESOLVE: &str = "Failed to resolve provider packages";
pub(super) const INVALID_CONSTRAINT: &str = "Invalid version constraint";
pub(super) const LEGACY_ADDRESS: &str = "Invalid legacy provider address";
const CORE: &str = "Unsupported Terraform Core version";
const INSTALL: &str = "Failed to install provider";
const INCONSISTENT: &str = "Inconsistent dependency lock file";
const NOT_INSTALLED: &str = "Required plugins are not installed";
const INCOMPATIBLE: &str = "Incompatible provider version";
const UNRESOLVABLE: &str = "Unresolvable module version constraint";
const LOCK_CONSTRAINTS: &str = "Invalid provider version constraints";
const MODULE_SOURCE: &str = "Invalid module source address";

pub(super) const LEGACY: Fault = Told(
    "The state still has `{name}` under its Terraform 0.12 address, which no change to the files can mend. Run \
     `{binary} state replace-provider -- -/{name} {provider}`. State itself is not simulated.",
);
const CHECKSUM: Fault = Told(
    "The package of {provider} {version} matches no hash in the lock. Usually the lock was made on another platform, \
     from a cache or a mirror, and has that platform's hash only. Run `{binary} providers lock` with a `-platform=` \
     for each platform in use, and commit the lock. If it still fails, the package itself differs: do not use it.",
);
const NOT_REGISTRY: Fault = Told(
    "Only a registry module takes a `version`. For a local path, remove it; for a git source, use `?ref=`; for a \
     registry address, write `[host/]namespace/name/system` with no `https://`.",
);
const RUN_INIT: Fault =
    Told("The providers that the lock names are not installed in this folder. Run `{binary} init`.");
const CUT_OFF: Fault = Told("The error's detail is missing or new to Pinsight. Paste the lines that follow its title.");
const BAD_LOCK: Fault = Told(
    "The lock file is not as `init` writes it, as after a merge or a bot's edit. Paste it to see the line and its fix.",
);

/// The first that matches at a word wins.
#[rustfmt::skip]
pub(super) const PHRASES: &[(&str, Fact)] = &[
    ("initializing|upgrading modules", Progress),
    ("initializing provider plugins", Progress),
    ("initializing the backend", Progress),
    ("has been successfully initialized", Passed),
    ("downloading plugin for provider _ PROVIDER VERSION", Installed),
    ("downloading NAME VERSION for NAME", Download),
    ("finding PROVIDER versions matching LIST", Wanted),
    ("finding matching versions for provider PROVIDER version_constraint LINE", Wanted),
    ("finding latest version of PROVIDER", Wanted),
    ("reusing previous version of PROVIDER", Reused),
    ("reusing version VERSION of PROVIDER", Reused),
    ("using previously-installed PROVIDER VERSION", Installed),
    ("using|installing|installed PROVIDER vVERSION", Installed),
    ("installing|installed provider version PROVIDER VERSION", Installed),

    ("versions for provider PROVIDER", Subject),
    ("resolve provider PROVIDER", Subject),
    ("currently depending on PROVIDER", Subject),
    ("while installing PROVIDER VERSION", Subject),
    ("did you intend to use NAME", Aside),
    ("newest available version is VERSION", Aside),
    ("on NAME line NAME", Cited),

    ("no available releases match the given constraints LIST", Detail(NoMatch, QUERY)),
    ("match the given constraints LIST", Detail(NoMatch, QUERY)),
    ("no provider NAME plugins meet the constraint LIST", Detail(NoMatch, "no suitable version is available")),
    ("locked provider PROVIDER VERSION does not match configured version constraint LIST", Detail(Locked, QUERY)),
    ("provider PROVIDER locked version selection VERSION _ match the updated version constraints LIST", Detail(Locked, INCONSISTENT)),
    ("provider PROVIDER version constraints LIST _ match the locked version selection VERSION", Detail(Locked, INCONSISTENT)),
    ("previously-selected version VERSION is no longer available", Detail(Gone, QUERY)),
    ("does not have a provider named PROVIDER", Detail(Absent, QUERY)),
    ("provider PROVIDER VERSION does not have a package available for your current platform PLATFORM", Detail(NoBuild, INCOMPATIBLE)),
    ("provider PROVIDER VERSION is not available for PLATFORM", Detail(NoBuild, INCOMPATIBLE)),
    ("module module.NAME from _ does not support terraform|opentofu version VERSION", Detail(Core, CORE)),
    ("does not support terraform|opentofu version VERSION", Detail(Core, CORE)),
    ("no available version of module NAME", Detail(NoModuleRelease, UNRESOLVABLE)),
    ("does not use correct version constraint syntax", Detail(InvalidConstraint, INVALID_CONSTRAINT)),
    ("incorrect version constraint syntax", Detail(InvalidConstraint, INVALID_CONSTRAINT)),
    ("cannot apply a version constraint to module", Detail(NOT_REGISTRY, INVALID_CONSTRAINT)),
    ("package for PROVIDER VERSION _ match any of the checksums", Detail(CHECKSUM, INSTALL)),
    ("package for PROVIDER VERSION in _ does not match any of the checksums", Detail(CHECKSUM, NOT_INSTALLED)),
    ("copy of PROVIDER VERSION that _ match any of the checksums", Detail(CHECKSUM, INSTALL)),
    ("no package for PROVIDER VERSION cached", Detail(RUN_INIT, NOT_INSTALLED)),
    ("unqualified provider NAME", Detail(LEGACY, LEGACY_ADDRESS)),
    ("provider PROVIDER was not found in any of the search locations", Detail(Told(
        "`init` looked for {provider} in mirrors only, and none has it. Check `provider_installation` in the CLI's \
         configuration and any `-plugin-dir`. A mirror's folders spell the whole address, host first."), QUERY)),
    ("provider PROVIDER required by this configuration but no version is selected", Detail(Told(
        "The configuration needs {provider}, and the lock has no entry for it. Run `{binary} init`, and commit the \
         lock."), INCONSISTENT)),
    ("failed to retrieve authentication checksums", Detail(Told(
        "The registry lists {provider} {version}, but its checksums could not be fetched. A 404 means that the \
         release's files were deleted, so move to another release; anything else points at the network."), INSTALL)),
    ("provider PROVIDER must be written in normalized form LIST", Detail(Told(
        "Something other than `init` wrote the lock's entry for {provider}. Its line must read \
         `constraints = \"{list}\"`."), LOCK_CONSTRAINTS)),
    ("installation method for remote module package NAME", Detail(Told(
        "`{name}` is not a registry address or a URL. If it is a folder, write `./{name}`."), MODULE_SOURCE)),

    ("providers required by configuration", TreeOfConfiguration),
    ("providers required by state", TreeOfState),
    ("provider[ PROVIDER LINE", Leaf),
    ("module.NAME", Branch("")),
    ("test.NAME", Branch("test.")),
    ("run.NAME", Branch("")),

    ("terraform|opentofu|tofu|terraform_version VERSION", Cli),
    ("terraform|opentofu version VERSION", Cli),
    ("on|platform PLATFORM", Platform),
    ("provider PROVIDER vVERSION", InUse),
    ("provider.NAME vVERSION", InUse),
    ("provider.NAME LINE", Leaf),
    ("provider_selections", Selections),
    ("PROVIDER VERSION", Selection),
    ("error:", OtherError),
];

/// Each error's summary, and what to say if no detail says more. A longer one comes before its beginning.
#[rustfmt::skip]
pub(super) const ERRORS: &[(&str, Fault)] = &[
    (QUERY, CUT_OFF),
    (RESOLVE, CUT_OFF),
    ("Failed to install provider from shared cache", CUT_OFF),
    (INSTALL, CUT_OFF),
    ("Could not retrieve providers for locking", CUT_OFF),
    (INCOMPATIBLE, CUT_OFF),
    (UNRESOLVABLE, CUT_OFF),
    (MODULE_SOURCE, CUT_OFF),
    (CORE, Core),
    ("Unsupported OpenTofu Core version", Core),
    (INVALID_CONSTRAINT, InvalidConstraint),
    ("Invalid registry module source address", NOT_REGISTRY),
    (NOT_INSTALLED, RUN_INIT),
    ("Provider requirements cannot be satisfied by locked dependencies", Told(
        "The lock does not cover what the configuration requires. Run `{binary} init`, with `-upgrade` if a \
         constraint has changed.")),
    (INCONSISTENT, Told("The lock and the configuration, or a saved plan, disagree. Run `{binary} init` and plan again.")),
    ("Provider dependency changes detected", Told(
        "The set of providers has changed, and `-lockfile=readonly` forbids recording that. Run `{binary} init` \
         without the flag, and commit the lock.")),
    (LEGACY_ADDRESS, Told(
        "The configuration or the state has a provider under its Terraform 0.12 address. `{binary} providers` shows \
         which; for the state, use `{binary} state replace-provider`. State itself is not simulated.")),
    ("Duplicate required providers configuration", Told(
        "A module may have one `required_providers` block only. Merge the two.")),
    (LOCK_CONSTRAINTS, BAD_LOCK),
    ("Duplicate provider lock", BAD_LOCK),
    ("Non-normalized provider source address", BAD_LOCK),
    ("Invalid provider version number", BAD_LOCK),
    ("Invalid provider hash set", BAD_LOCK),
    ("Invalid provider hash string", BAD_LOCK),
];

#[rustfmt::skip]
pub(super) const WARNINGS: &[(&str, Fault)] = &[
    ("Incomplete lock file information for providers", Told(
        "The providers came from a mirror or a cache, so the lock has hashes for one platform only and fails on \
         others. Run `{binary} providers lock` with a `-platform=` for each platform in use.")),
    ("Provider lock file not updated", Told(
        "There are hashes to add, but the lock is read-only. Run `{binary} init` without `-lockfile=readonly`.")),
    ("Dependency lock file entries automatically updated", Told(
        "OpenTofu took over the versions that Terraform locked for HashiCorp's providers. Other providers are \
         selected afresh, so review the lock's diff.")),
];
