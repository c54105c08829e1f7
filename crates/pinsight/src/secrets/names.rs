//! Which names hold credentials.

/// A name that ends in one of these holds a credential. `token_file` and `secret_name` only point at one.
const ENDINGS: [&str; 31] = [
    "access_key",
    "access_key_id",
    "account_key",
    "admin_key",
    "api_key",
    "apikey",
    "app_key",
    "application_key",
    "auth_key",
    "authorization",
    "client_key",
    "connection_string",
    "consumer_key",
    "credential",
    "credentials",
    "jwt",
    "license_key",
    "passphrase",
    "passwd",
    "password",
    "pat",
    "pem_file",
    "private_key",
    "private_key_pem",
    "secret",
    "secret_id",
    "secret_key",
    "service_key",
    "signature",
    "sshkey",
    "token",
];

pub(crate) fn is_secret_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace('-', "_");
    let ends_in = |ending: &&str| name.strip_suffix(ending).is_some_and(|rest| rest.is_empty() || rest.ends_with('_'));
    ENDINGS.iter().any(ends_in) || name == "auth"
}

/// Whether a string's text could be a credential, and not a template or the path of a file that holds one.
pub(crate) fn is_secret_value(value: &str) -> bool {
    let value = value.trim();
    let is_path = ["./", "../", "~/"].iter().any(|start| value.starts_with(start))
        || [".json", ".pem", ".key", ".p12", ".pfx", ".crt"].iter().any(|end| value.ends_with(end));
    !(value.is_empty() || value.contains("${") || is_path || ["true", "false"].contains(&value))
}
