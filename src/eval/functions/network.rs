//! IP address arithmetic.
//!
//! `ipnet` cannot stand in for this. It refuses the leading zeros that Terraform allows in an octet,
//! and it finds the nth subnet only by counting up to it, which never ends for a large IPv6 prefix.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr};

use dashu_int::IBig;

use crate::value::{Type, Value};

use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("cidrhost", &[STRING, NUMBER], STRING, cidrhost),
    Function::new("cidrnetmask", &[STRING], STRING, |call| {
        match network(call, 0)? {
            network if network.width == 32 => Ok(network.address(!network.host_mask()).into()),
            _ => Err(Fault::argument(0, "only an IPv4 prefix has a netmask")),
        }
    }),
    Function::new("cidrsubnet", &[STRING, NUMBER, NUMBER], STRING, cidrsubnet),
    Function::new("cidrsubnets", &[STRING], STRINGS, cidrsubnets).variadic(NUMBER),
    Function::new("cidrcontains", &[STRING, STRING], BOOL, cidrcontains).nullable(),
];

#[derive(Clone, Copy)]
struct Network {
    first: u128,
    prefix: usize,
    /// The bits in an address: 32 or 128.
    width: usize,
}

/// Leading zeros are allowed, and do not mean octal.
fn decimal(text: &str) -> Option<u8> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl Network {
    fn host(text: &str) -> Option<Self> {
        let (first, width) = if text.contains(':') {
            (text.parse::<Ipv6Addr>().ok()?.to_bits(), 128)
        } else {
            let octets: Vec<u8> = text.split('.').map(decimal).collect::<Option<_>>()?;
            (u32::from_be_bytes(octets.try_into().ok()?).into(), 32)
        };
        let prefix = width;
        Some(Self {
            first,
            prefix,
            width,
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let (address, prefix) = text.split_once('/')?;
        let mut network = Self::host(address)?;
        network.prefix = Some(decimal(prefix)?.into()).filter(|bits| *bits <= network.width)?;
        network.first &= !network.host_mask();
        Some(network)
    }

    fn host_mask(self) -> u128 {
        u128::MAX.unbounded_shr((128 - (self.width - self.prefix)) as u32)
    }

    fn last(self) -> u128 {
        self.first | self.host_mask()
    }

    fn contains(self, other: Self) -> bool {
        self.first <= other.first && other.last() <= self.last()
    }

    /// The first subnet whose prefix is longer by the argument at `position`.
    fn extended(self, call: &Call, position: usize) -> Outcome<Self> {
        match self.prefix.saturating_add(call.count(position)?) {
            prefix if prefix <= self.width => Ok(Self { prefix, ..self }),
            _ => Err(Fault::argument(
                position,
                "the prefix would be longer than an address",
            )),
        }
    }

    fn address(self, bits: u128) -> String {
        match self.width {
            32 => Ipv4Addr::from_bits(bits as u32).to_string(),
            _ => Ipv6Addr::from_bits(bits).to_canonical().to_string(),
        }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let address = self.address(self.first);
        // An IPv4 address that is mapped into IPv6 prints as itself.
        let hidden = if address.contains(':') {
            0
        } else {
            self.width - 32
        };
        write!(f, "{address}/{}", self.prefix.saturating_sub(hidden))
    }
}

fn network(call: &Call, position: usize) -> Outcome<Network> {
    Network::parse(call.text(position)).ok_or_else(|| {
        Fault::argument(position, "it must be a prefix such as 10.0.0.0/16")
            .quoting(format!("got {:?}", call.text(position)))
    })
}

fn integer(call: &Call, position: usize) -> Outcome<IBig> {
    let integer = call.number(position).as_integer();
    integer.ok_or_else(|| Fault::argument(position, "it must be a whole number"))
}

fn cidrhost(call: &Call) -> Outcome {
    let (network, mut number) = (network(call, 0)?, integer(call, 1)?);
    if number < IBig::ZERO {
        number += IBig::from(network.host_mask()) + 1;
    }
    let host = u128::try_from(number)
        .ok()
        .filter(|host| *host <= network.host_mask());
    let host = host.ok_or_else(|| Fault::argument(1, "the prefix has no host of that number"))?;
    Ok(network.address(network.first | host).into())
}

fn cidrsubnet(call: &Call) -> Outcome {
    let parent = network(call, 0)?;
    let mut subnet = parent.extended(call, 1)?;
    let offset = u128::try_from(integer(call, 2)? << (subnet.width - subnet.prefix)).ok();
    let offset = offset.filter(|offset| *offset <= parent.host_mask());
    subnet.first |=
        offset.ok_or_else(|| Fault::argument(2, "there is no subnet of that number"))?;
    Ok(subnet.to_string().into())
}

fn cidrsubnets(call: &Call) -> Outcome {
    let parent = network(call, 0)?;
    let (mut free, mut subnets) = (Some(parent.first), Vec::new());
    for position in 1..call.len() {
        if !(1..=32).contains(&call.int(position)?) {
            return Err(Fault::argument(position, "it must be from 1 to 32"));
        }
        let mut subnet = parent.extended(call, position)?;
        let aligned = free.and_then(|free| free.checked_next_multiple_of(subnet.host_mask() + 1));
        subnet.first = (aligned.filter(|first| *first <= parent.last()))
            .ok_or_else(|| Fault::argument(position, "too few addresses are left for it"))?;
        free = subnet.last().checked_add(1);
        subnets.push(subnet.to_string().into());
    }
    Ok(Value::list(Type::String, subnets))
}

fn cidrcontains(call: &Call) -> Outcome {
    let outer = network(call, 0)?;
    let inner = Network::host(call.text(1)).map_or_else(|| network(call, 1), Ok)?;
    if inner.width != outer.width {
        return Err(Fault::new("one argument is IPv4 and the other IPv6"));
    }
    Ok(outer.contains(inner).into())
}
