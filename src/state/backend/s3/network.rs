//! Where the calls to AWS go, and by way of which proxies and certificates.

use reqwest::Url;

use super::aws::{AwsResult, Service};
use super::profile::Profile;
use crate::net::tls::{self, Roots, Tls, Verify};
use crate::net::{Proxies, Retries};
use crate::state::backend::Arguments;
use crate::state::backend::transport::{MAX_RETRIES, Transport};

/// How the regions of a partition start, its domain, and its domain for dual-stack endpoints.
type Partition = (&'static str, &'static str, &'static str);
const COMMERCIAL: Partition = ("", "amazonaws.com", "api.aws");
const OTHER_PARTITIONS: [Partition; 6] = [
    ("cn-", "amazonaws.com.cn", "api.amazonwebservices.com.cn"),
    ("eusc-", "amazonaws.eu", "api.amazonwebservices.eu"),
    ("us-iso-", "c2s.ic.gov", "api.aws.ic.gov"),
    ("us-isob-", "sc2s.sgov.gov", "api.aws.scloud"),
    ("eu-isoe-", "cloud.adc-e.uk", "api.cloud-aws.adc-e.uk"),
    ("us-isof-", "csp.hci.ic.gov", "api.aws.hci.ic.gov"),
];

pub struct Services {
    pub s3: Service,
    pub dynamodb: Service,
    pub sts: Service,
}

/// `None` only after an error has been reported.
pub fn services(arguments: &mut Arguments, profile: &Profile, region: &str) -> Option<Services> {
    let given = arguments.nested("endpoints", |it| {
        // Nothing here calls these two.
        let _ = (it.string("iam", &[]), it.string("sso", &[]));
        ["s3", "dynamodb", "sts"].map(|name| it.string(name, &[]))
    });
    let [s3, dynamodb, sts] = given.unwrap_or_default();
    arguments.string("iam_endpoint", &[]);
    let sts_region = arguments.string("sts_region", &[]);
    let mut flag = |name, variable| {
        let given = arguments.optional_flag(name, &[variable]);
        given.unwrap_or_else(|| profile.flag(name))
    };
    let fips = flag("use_fips_endpoint", "AWS_USE_FIPS_ENDPOINT");
    let dual_stack = flag("use_dualstack_endpoint", "AWS_USE_DUALSTACK_ENDPOINT");
    let mut service = |name: &'static str, given: Option<String>, older, region: &str| {
        let upper = name.to_uppercase();
        let variables: [&str; 2] = [
            &format!("AWS_ENDPOINT_URL_{upper}"),
            &format!("AWS_{upper}_ENDPOINT"),
        ];
        let given = given.or(arguments.string(older, &variables));
        let address = match given.or_else(|| profile.endpoint(name)) {
            Some(address) if address.contains("://") => address,
            Some(host) => format!("https://{host}"),
            None => format!("https://{}", host(name, region, fips, dual_stack)),
        };
        let url = arguments.url(&format!("endpoints.{name}"), &address)?;
        Some(Service {
            name,
            region: region.into(),
            url,
        })
    };
    let s3 = service("s3", s3, "endpoint", region);
    let dynamodb = service("dynamodb", dynamodb, "dynamodb_endpoint", region);
    let sts = service(
        "sts",
        sts,
        "sts_endpoint",
        sts_region.as_deref().unwrap_or(region),
    );
    Some(Services {
        s3: s3?,
        dynamodb: dynamodb?,
        sts: sts?,
    })
}

fn host(service: &str, region: &str, fips: bool, dual_stack: bool) -> String {
    // In GovCloud the plain endpoints of the other two services are the FIPS ones.
    let always_fips = region.starts_with("us-gov-") && service != "s3" && !dual_stack;
    let fips = if fips && !always_fips { "-fips" } else { "" };
    let mut partitions = OTHER_PARTITIONS.into_iter();
    let partition = partitions.find(|(start, ..)| region.starts_with(start));
    let (_, domain, dual_domain) = partition.unwrap_or(COMMERCIAL);
    match (service, dual_stack) {
        ("s3", true) => format!("s3{fips}.dualstack.{region}.{domain}"),
        (_, true) => format!("{service}{fips}.{region}.{dual_domain}"),
        (_, false) => format!("{service}{fips}.{region}.{domain}"),
    }
}

pub fn is_amazon(url: &Url) -> bool {
    let host = url.domain().unwrap_or_default();
    let mut partitions = OTHER_PARTITIONS.into_iter().chain([COMMERCIAL]);
    partitions.any(|(_, domain, _)| host.ends_with(&format!(".{domain}")))
}

pub fn transport(arguments: &mut Arguments, profile: &Profile) -> AwsResult<Transport> {
    let mut tls = Tls {
        verify: Verify::unless(arguments.flag("insecure", &[])),
        ..Tls::default()
    };
    let bundle = arguments.path("custom_ca_bundle", &["AWS_CA_BUNDLE"]);
    let of_profile = || Some(arguments.resolve_path(profile.setting("ca_bundle")?.into()));
    if let Some(path) = bundle.or_else(of_profile) {
        match std::fs::read(path).map(|pem| tls::certificates(&pem)) {
            Ok(Some(roots)) => tls.roots = Roots::SystemAnd(roots),
            _ => arguments.invalid(
                "custom_ca_bundle",
                "It must name a file of PEM certificates.",
            ),
        }
    }
    let proxies = Proxies::new(|name| arguments.string(name, &[&name.to_uppercase(), name]));
    // Every mode retries in the same way here.
    arguments.string("retry_mode", &[]);
    let count = arguments.number("max_retries", &[], MAX_RETRIES);
    let default = Retries::default();
    Transport::new(
        proxies?,
        tls,
        Retries {
            count: count.unwrap_or(default.count),
            ..default
        },
    )
}

#[cfg(test)]
mod tests {
    use super::host;

    #[test]
    fn hosts_are_those_of_the_region_s_partition() {
        for (service, region, fips, dual_stack, expected) in [
            (
                "s3",
                "us-east-2",
                true,
                true,
                "s3-fips.dualstack.us-east-2.amazonaws.com",
            ),
            ("sts", "eu-west-1", false, true, "sts.eu-west-1.api.aws"),
            (
                "s3",
                "eusc-de-east-1",
                false,
                false,
                "s3.eusc-de-east-1.amazonaws.eu",
            ),
            (
                "sts",
                "us-gov-west-1",
                true,
                false,
                "sts.us-gov-west-1.amazonaws.com",
            ),
        ] {
            assert_eq!(host(service, region, fips, dual_stack), expected);
        }
    }
}
