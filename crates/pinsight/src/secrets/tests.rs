use proptest::prelude::*;

use super::redact;

/// Each secret stands between `«` and `»`.
fn check(path: &str, marked: &str) {
    let text = marked.replace(['«', '»'], "");
    let parts = marked.split(['«', '»']).enumerate();
    let expected: String = parts.map(|(index, part)| if index % 2 == 1 { "REDACTED" } else { part }).collect();
    assert_eq!(redact(path, &text), (expected != text).then(|| expected.clone()), "{marked}");
    assert_eq!(redact(path, &expected), None, "redacting twice: {marked}");
}

#[test]
fn takes_out_literals_given_to_secret_names() {
    for marked in [
        "provider \"aws\" {\r\n\tregion = \"é\"\r\n\taccess_key = \"«AKIA1»\"\r\n\tsecret_key=\"«a/b\\\"c»\" # x\r\n}",
        "provider \"aws\" {\n  secret_key = \"«half typed»\n  region = \"r\"\n",
        "# token = \"«commented out»\"",
        "provider \"google\" {\n  credentials = <<-EOT\n    «{\n}»\n  EOT\n}",
        "provider \"helm\" {\n  kubernetes = { password = “«curled»” }\n}",
        "variable \"db_password\" {\n  validation {}\n  default = \"«x»\"\n}\nvariable \"a\" { default = \"b\" }",
    ] {
        check("main.tf", marked);
    }
    check("a.tf.json", r#"{"provider": {"vault": {"token": "«s.1»"}}, "variable": {"api_key": {"default": "«k»"}}}"#);
    check(".terraformrc", "credentials \"app.terraform.io\" {\n  token = \"«abc.atlasv1.def»\"\n}");
}

#[test]
fn takes_out_the_secret_parts_of_urls() {
    for url in [
        "git::https://me:«p@ss»@example.com/m.git?ref=v1",
        "git::https://me:«p/ss»@example.com/m.git",
        "git::https://«ghp_0123456789abcdefghij»@example.com/m.git",
        "git::https://«ghp_0123456789abcdefghij:x-oauth-basic»@example.com/m.git",
        "git::https://oauth2:«half»",
        "git::ssh://git@example.com/m.git?sshkey=«LS0t»&ref=v1",
        "s3::https://s3.amazonaws.com/b/m.zip?aws_access_key_id=«A»\\u0026aws_access_key_secret=«B»",
    ] {
        check("main.tf", &format!("source = \"{url}\"\n"));
    }
}

#[test]
fn leaves_everything_else() {
    for text in [
        "token = var.token\npassword = \"${var.a}\"\nsecret_key = \"\"",
        "credentials = file(\"key.json\")\ncredentials = \"key.json\"\ntoken_file = \"t\"",
        "a = var.token == \"x\" ? var.token : \"none\"",
        "source = \"git::ssh://git@example.com:22/m.git?ref=v1\"\nurl = \"http://localhost:8200/v1\"",
        "source = \"git::https://oauth2:${var.token}@example.com/m.git\"",
        "provider \"registry.terraform.io/hashicorp/vault\" {\n  version = \"4.0.0\"\n}",
    ] {
        check("main.tf", text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_can_be_redacted(text in r#"(token|default|://|<<|[=:"“{}@/?&\\é a\n]){0,24}"#) {
        if let Some(clean) = redact("a.tf.json", &text) {
            prop_assert!(clean.contains("REDACTED"));
        }
    }
}
