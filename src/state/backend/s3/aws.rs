//! Signed calls to AWS: where they go, and how a failure is told.

use std::time::SystemTime;

use aws_credential_types::Credentials;
use aws_lc_rs::digest::{SHA256, digest};
use aws_sigv4::http_request::{
    PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest, SigningSettings,
    UriPathNormalizationMode, sign,
};
use aws_sigv4::sign::v4::SigningParams;
use bytes::Bytes;
use reqwest::{Certificate, Client, Method, NoProxy, Proxy, Request, Url};

use crate::state::backend::Arguments;
use crate::state::backend::transport::{self, MAX_RETRIES, Reply, Retries, Transport};

/// The error is a sentence without its full stop.
pub type Called<T> = Result<T, String>;

#[derive(Clone)]
pub struct Service {
    pub name: &'static str,
    pub region: String,
    pub url: Url,
}

pub struct Call<'a> {
    pub service: &'a Service,
    pub method: Method,
    pub url: Url,
    pub headers: Vec<(&'static str, String)>,
    pub body: Bytes,
}

impl Call<'_> {
    pub async fn send(
        &self,
        transport: &Transport,
        credentials: Option<&Credentials>,
    ) -> Called<Reply> {
        let hash = hex::encode(digest(&SHA256, &self.body));
        transport
            .send(|| self.request(&transport.client, credentials, &hash))
            .await
    }

    fn request(
        &self,
        client: &Client,
        credentials: Option<&Credentials>,
        hash: &str,
    ) -> Called<Request> {
        let mut request = client.request(self.method.clone(), self.url.clone());
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        if let Some(credentials) = credentials {
            let signed = self.signature(credentials, hash);
            for (name, value) in signed.ok_or("The request cannot be signed")? {
                request = request.header(name, value);
            }
        }
        request
            .body(self.body.clone())
            .build()
            .map_err(transport::describe)
    }

    fn signature(&self, credentials: &Credentials, hash: &str) -> Option<Vec<(String, String)>> {
        let mut settings = SigningSettings::default();
        if self.service.name == "s3" {
            settings.percent_encoding_mode = PercentEncodingMode::Single;
            settings.payload_checksum_kind = PayloadChecksumKind::XAmzSha256;
            settings.uri_path_normalization_mode = UriPathNormalizationMode::Disabled;
        }
        let identity = credentials.clone().into();
        let parameters = SigningParams::builder()
            .identity(&identity)
            .region(&self.service.region)
            .name(self.service.name)
            .time(SystemTime::now())
            .settings(settings);
        let headers = self
            .headers
            .iter()
            .map(|(name, value)| (*name, value.as_str()));
        let body = SignableBody::Precomputed(hash.into());
        let request = SignableRequest::new(self.method.as_str(), self.url.as_str(), headers, body);
        let signed = sign(request.ok()?, &parameters.build().ok()?.into()).ok()?;
        let headers = signed.output().headers();
        Some(
            headers
                .map(|(name, value)| (name.into(), value.into()))
                .collect(),
        )
    }
}

/// The text of the first XML element of this name, or of this key of a JSON object.
fn field(reply: &Reply, element: &str, key: &str) -> Option<String> {
    let text = str::from_utf8(&reply.body).ok()?;
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(text) {
        return Some(json.get(key)?.as_str()?.into());
    }
    let (_, rest) = text.split_once(&format!("<{element}>"))?;
    Some(
        quick_xml::escape::unescape(rest.split_once('<')?.0)
            .ok()?
            .into(),
    )
}

pub fn error_code(reply: &Reply) -> String {
    let code = field(reply, "Code", "__type").unwrap_or_default();
    let code = code.rsplit('#').next().unwrap_or_default();
    code.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// Only a denial's message is passed on. Others may repeat the request, session token and all.
pub fn refusal(service: &Service, reply: &Reply) -> String {
    let code = error_code(reply);
    let mut text = format!("{} answered {} {code}", service.name, reply.status.as_u16());
    if code.starts_with("AccessDenied")
        && let Some(message) = field(reply, "Message", "Message")
    {
        text += &format!(": {}", message.escape_debug());
    }
    let region = reply
        .headers
        .get("x-amz-bucket-region")
        .and_then(|it| it.to_str().ok());
    if let Some(region) = region.filter(|region| *region != service.region) {
        text += &format!("; the bucket is in the region {region}");
    }
    text.trim_end().into()
}

pub struct Services {
    pub s3: Service,
    pub dynamodb: Service,
    pub sts: Service,
}

/// `None` only after an error has been reported.
pub fn services(arguments: &mut Arguments, region: &str) -> Option<Services> {
    let given = arguments.nested("endpoints", |it| {
        // Nothing here calls these two.
        let _ = (it.string("iam", &[]), it.string("sso", &[]));
        ["s3", "dynamodb", "sts"].map(|name| it.string(name, &[]))
    });
    let [s3, dynamodb, sts] = given.unwrap_or_default();
    arguments.string("iam_endpoint", &[]);
    let sts_region = arguments.string("sts_region", &[]);
    let fips = arguments.flag("use_fips_endpoint", &["AWS_USE_FIPS_ENDPOINT"]);
    let dual_stack = arguments.flag("use_dualstack_endpoint", &["AWS_USE_DUALSTACK_ENDPOINT"]);
    let mut service = |name: &'static str, given: Option<String>, older, region: &str| {
        let upper = name.to_uppercase();
        let variables = [
            &format!("AWS_ENDPOINT_URL_{upper}"),
            &format!("AWS_{upper}_ENDPOINT"),
            "AWS_ENDPOINT_URL",
        ];
        let address = match given.or(arguments.string(older, &variables)) {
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
    let fips = if fips { "-fips" } else { "" };
    let (domain, dual_domain) = match region.starts_with("cn-") {
        true => ("amazonaws.com.cn", "api.amazonwebservices.com.cn"),
        false => ("amazonaws.com", "api.aws"),
    };
    match (service, dual_stack) {
        ("s3", true) => format!("s3{fips}.dualstack.{region}.{domain}"),
        (_, true) => format!("{service}{fips}.{region}.{dual_domain}"),
        (_, false) => format!("{service}{fips}.{region}.{domain}"),
    }
}

pub fn transport(arguments: &mut Arguments) -> Called<Transport> {
    let insecure = arguments.flag("insecure", &[]);
    let mut client = Client::builder().tls_danger_accept_invalid_certs(insecure);
    if let Some(path) = arguments.path("custom_ca_bundle", &["AWS_CA_BUNDLE"]) {
        match std::fs::read(path).map(|pem| Certificate::from_pem_bundle(&pem)) {
            Ok(Ok(roots)) if !roots.is_empty() => client = client.tls_certs_merge(roots),
            _ => arguments.invalid(
                "custom_ca_bundle",
                "It must name a file of PEM certificates.",
            ),
        }
    }
    let direct = arguments.string("no_proxy", &["NO_PROXY", "no_proxy"]);
    let plain = arguments.string("http_proxy", &["HTTP_PROXY", "http_proxy"]);
    let secure = arguments.string("https_proxy", &["HTTPS_PROXY", "https_proxy"]);
    for (name, proxy) in [
        ("http_proxy", plain.map(Proxy::http)),
        ("https_proxy", secure.map(Proxy::https)),
    ] {
        let direct = direct.as_deref().and_then(NoProxy::from_string);
        match proxy {
            Some(Ok(proxy)) => client = client.proxy(proxy.no_proxy(direct)),
            Some(Err(_)) => arguments.invalid(name, "It must be a URL."),
            None => {}
        }
    }
    // Every mode retries in the same way here.
    arguments.string("retry_mode", &[]);
    let count = arguments.number("max_retries", &[], MAX_RETRIES);
    let default = Retries::default();
    Transport::new(
        client,
        Retries {
            count: count.unwrap_or(default.count),
            ..default
        },
    )
}
