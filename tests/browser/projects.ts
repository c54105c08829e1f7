import { versions } from "./page";

const IN_USE = { vpc: "~> 5.8", eks: "~> 20.0", "s3-bucket": "~> 4.1", rds: "~> 6.5" };
const FLOATING = `acm alb apigateway-v2 autoscaling cloudfront dynamodb-table ec2-instance ecr ecs eks eks-pod-identity
  eventbridge key-pair kms lambda rds rds-aurora s3-bucket sqs vpc`.split(/\s+/);

const range = (length: number) => Array.from({ length }, (_, n) => n);
const call = (name: string, body: string) => `module "${name}" {\n${body}\n}\n`;
const fromRegistry = (name: string, module: string, version: string) =>
  call(name, `  source  = "terraform-aws-modules/${module}/aws"\n  version = "${version}"`);
const resource = (n: number) =>
  `resource "aws_instance" "web_${n}" {\n  ami           = data.aws_ami.base.id\n  instance_type = var.large ? "m6i.xlarge" : "t3.small"\n  tags          = merge(local.tags, { Name = "\${var.name}-${n}" })\n}\n\n`;

/** For each of `times`: 60 files and 280 kB, in twelve folders, with four calls to registry modules. */
export function largeProject(times: number) {
  const local = range(12 * times - 1).map((n) => `modules/part-${n}/`);
  const files: Record<string, string> = {};
  for (const folder of ["", ...local]) {
    files[`${folder}versions.tf`] = versions(folder ? ">= 5.0" : "~> 5.60");
    for (const file of range(4)) {
      files[`${folder}part-${file}.tf`] = range(29)
        .map((n) => resource(file * 100 + n))
        .join("");
    }
  }
  const registry = range(times).flatMap((n) =>
    Object.entries(IN_USE).map(([module, version]) => fromRegistry(n ? `${module}_${n}` : module, module, version)),
  );
  files["part-0.tf"] += [...registry, ...local.map((path, n) => call(`part_${n}`, `  source = "./${path}"`))].join("");
  return files;
}

/** Twenty modules at their newest releases, which have left aws 5 behind. */
export function conflictAmongModules() {
  return { "main.tf": versions("~> 5.60") + FLOATING.map((module) => fromRegistry(module, module, ">= 1.0")).join("") };
}
