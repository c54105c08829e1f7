# A real lock file also lists hashes. This example leaves them out.

provider "registry.terraform.io/hashicorp/aws" {
  version     = "5.62.0"
  constraints = ">= 5.30.0, ~> 5.60"
}
