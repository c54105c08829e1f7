terraform {
  required_version = ">= 1.5, < 2.0"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 5.40"
    }
  }
}

module "network" {
  source = "./modules/network"
}

module "billing" {
  source = "./modules/billing"
}
