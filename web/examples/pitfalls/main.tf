terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = ">= 4.0"
    }
    helm = {
      source = "hashicorp/helm"
    }
  }
}

provider "random" {
  version = "~> 3"
}

module "logs" {
  source = "terraform-aws-modules/s3-bucket/aws"
}

module "dns" {
  source = "git::https://example.com/platform/dns.git?ref=main"
}

module "network" {
  source = "./modules/network"
}
