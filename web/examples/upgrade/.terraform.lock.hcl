# A real lock file also lists hashes. This example leaves them out.

provider "registry.terraform.io/hashicorp/aws" {
  version     = "5.72.1"
  constraints = "~> 5.60"
}

provider "registry.terraform.io/hashicorp/kubernetes" {
  version     = "2.33.0"
  constraints = ">= 2.30.0"
}

provider "registry.terraform.io/hashicorp/random" {
  version     = "3.6.3"
  constraints = "~> 3.6"
}
