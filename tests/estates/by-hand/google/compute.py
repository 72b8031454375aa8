"""Compute Engine: instances, templates, disks and firewall rules."""

import hashlib
from typing import Any

from _project import NUMBER, PROJECT, REGION, ZONE, put
from byhand import Made, Subject, google, pair

GLOBAL = f"projects/{PROJECT}/global"
ZONAL = f"projects/{PROJECT}/zones/{ZONE}"
LINK = "https://www.googleapis.com/compute/v1/"
ENFORCEMENT = {"networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL"}
KEY = "bGFiLW9ubHkta2V5LW9mLXRoaXJ0eS10d28tYnl0ZXM="


def disk(name: str, **fields: Any) -> str:
    return put(
        "compute",
        f"{ZONAL}/disks/{name}",
        type=f"{ZONAL}/diskTypes/pd-standard",
        **fields,
    )


def network(it: Subject) -> str:
    return put(
        "compute",
        f"{GLOBAL}/networks/{it.name}",
        autoCreateSubnetworks=False,
        **ENFORCEMENT,
    )


def instance(
    it: Subject,
    body: str = "",
    boot_body: str = "",
    boot: dict[str, Any] | None = None,
    attached: tuple[str, ...] = (),
    kind: str = "google_compute_instance",
    **fields: Any,
) -> Made:
    subnetwork = put(
        "compute",
        f"projects/{PROJECT}/regions/{REGION}/subnetworks/{it.name}",
        network=network(it),
    )
    boot = boot or {}
    source = boot.get("source") or disk(it.name)
    path = put(
        "compute",
        f"{ZONAL}/instances/{it.name}",
        machineType=f"{ZONAL}/machineTypes/e2-small",
        disks=[
            {"boot": True, "autoDelete": True, "source": source, **boot},
            *({"source": one} for one in attached),
        ],
        networkInterfaces=[{"subnetwork": subnetwork}],
        **fields,
    )
    block = f'''
        name         = "{it.name}"
        machine_type = "e2-small"
        boot_disk {{
          auto_delete = true
          {boot_body}
        }}
        network_interface {{
          subnetwork = "{it.name}"
        }}
        {body}
    '''
    return Made(kind, path, block)


def template(it: Subject, body: str, name: str | None = None, **properties: Any) -> Made:
    defaults = {
        "machineType": "e2-small",
        "disks": [
            {
                "boot": True,
                "autoDelete": True,
                "mode": "READ_WRITE",
                "type": "PERSISTENT",
                "source": "boot",
            },
        ],
        "networkInterfaces": [{"network": f"{LINK}{GLOBAL}/networks/default"}],
    }
    path = put(
        "compute",
        f"{GLOBAL}/instanceTemplates/{name or it.name}",
        properties=defaults | properties,
    )
    # Once state has its numeric ID, the provider asks for a template by that.
    stored = google("GET", f"/compute/v1/{path}")
    put("compute", f"{GLOBAL}/instanceTemplates/{stored['id']}", **stored)
    block = f"""
        machine_type = "e2-small"
        disk {{
          source = "boot"
        }}
        network_interface {{
          network = "default"
        }}
        {body}
    """
    return Made("google_compute_instance_template", path, block)


def script(it: Subject) -> dict[str, Any]:
    return {"items": [{"key": "startup-script", "value": it.pick("echo up", twin="echo down")}]}


@pair(replace="metadata_startup_script")
def startup_script(it: Subject) -> Made:
    return instance(it, 'metadata_startup_script = "echo up"', metadata=script(it))


@pair(update="desired_status")
def desired_status(it: Subject) -> Made:
    return instance(it, 'desired_status = "RUNNING"', status=it.pick("RUNNING", twin="TERMINATED"))


@pair(update="boot_disk.interface")
def boot_interface(it: Subject) -> Made:
    return instance(
        it,
        boot_body='interface = "NVME"',
        boot={"interface": it.pick("NVME", twin="SCSI")},
    )


@pair(replace="boot_disk.initialize_params.snapshot")
def boot_snapshot(it: Subject) -> Made:
    source = disk(
        it.name,
        sourceSnapshot=f"{LINK}{GLOBAL}/snapshots/{it.pick('golden', twin='old-golden')}",
    )
    return instance(
        it,
        boot_body='initialize_params {\n snapshot = "golden"\n }',
        boot={"source": source},
    )


@pair(
    replace="boot_disk.disk_encryption_key_raw",
    notes={"boot_disk.disk_encryption_key_raw": "assumed"},
)
def boot_key(it: Subject) -> Made:
    boot = it.pick({"diskEncryptionKey": {"sha256": "bGFi"}}, twin={})
    return instance(it, boot_body=f'disk_encryption_key_raw = "{KEY}"', boot=boot)


@pair(update="attached_disk")
def disk_order(it: Subject) -> Made:
    logs, data, other = (disk(f"{it.name}-{use}") for use in ("logs", "data", "other"))
    blocks = "\n".join(f'attached_disk {{\n source = "{source}"\n }}' for source in (data, logs))
    return instance(it, blocks, attached=(logs, it.pick(data, twin=other)))


@pair(update="attached_disk")
def forced_disk(it: Subject) -> Made:
    source = disk(f"{it.name}-data")
    body = f'attached_disk {{\n source = "{source}"\n force_attach = true\n }}'
    return instance(it, body, attached=it.pick((source,), twin=(source, disk(f"{it.name}-logs"))))


@pair(update="tags", notes={"source_instance_template": "assumed"})
def from_template(it: Subject) -> Made:
    body = f'source_instance_template = "{GLOBAL}/instanceTemplates/web"\n tags = ["web"]'
    tags = {"items": [it.pick("web", twin="ssh")]}
    return instance(it, body, kind="google_compute_instance_from_template", tags=tags)


@pair(replace="name_prefix")
def template_prefix(it: Subject) -> Made:
    return template(it, 'name_prefix = "web-"', name=f"{it.pick('web', twin='db')}-{it.name}")


@pair(replace="metadata_startup_script")
def template_script(it: Subject) -> Made:
    return template(
        it,
        f'name = "{it.name}"\n metadata_startup_script = "echo up"',
        metadata=script(it),
    )


@pair(replace="can_ip_forward")
def template_region(it: Subject) -> Made:
    return template(it, f'name = "{it.name}"\n region = "{REGION}"', canIpForward=it.twin)


@pair(replace="disk_encryption_key.raw_key")
def disk_key(it: Subject) -> Made:
    path = disk(it.name, **it.pick({"diskEncryptionKey": {"sha256": "bGFi"}}, twin={}))
    return Made(
        "google_compute_disk",
        path,
        f'name = "{it.name}"\n disk_encryption_key {{\n raw_key = "{KEY}"\n }}',
    )


@pair(noted=("project", "unverified"))
def project_number(it: Subject) -> Made:
    block = f'''
        name                    = "{it.name}"
        project                 = "{it.pick(NUMBER, twin="999999999999")}"
        auto_create_subnetworks = false
    '''
    return Made("google_compute_network", network(it), block)


@pair(update="enable_logging")
def firewall_logging(it: Subject) -> Made:
    path = put(
        "compute",
        f"{GLOBAL}/firewalls/{it.name}",
        network=network(it),
        priority=1000,
        sourceRanges=["10.0.0.0/8"],
        allowed=[{"IPProtocol": "icmp"}],
        logConfig=it.pick({"enable": True, "metadata": "INCLUDE_ALL_METADATA"}, twin={"enable": False}),
    )
    block = f'''
        name           = "{it.name}"
        network        = "{it.name}"
        source_ranges  = ["10.0.0.0/8"]
        enable_logging = true
        log_config {{
          metadata = "INCLUDE_ALL_METADATA"
        }}
        allow {{
          protocol = "icmp"
        }}
    '''
    return Made("google_compute_firewall", path, block)


@pair(replace="zone")
def snapshot_zone(it: Subject) -> Made:
    source = f"{LINK}projects/{PROJECT}/zones/{it.pick(ZONE, twin='europe-west1-c')}/disks/data"
    path = put("compute", f"{GLOBAL}/snapshots/{it.name}", sourceDisk=source)
    return Made(
        "google_compute_snapshot",
        path,
        f'name = "{it.name}"\n source_disk = "data"\n zone = "{ZONE}"',
    )


@pair(replace="boot_disk.initialize_params.snapshot")
def boot_snapshot_project(it: Subject) -> Made:
    source = disk(it.name, sourceSnapshot=f"{LINK}projects/{it.pick(PROJECT, twin='other')}/global/snapshots/golden")
    return instance(it, boot_body='initialize_params {\n snapshot = "golden"\n }', boot={"source": source})


@pair(noted=("iap.oauth2_client_secret", "unverified"), notes={"iap.oauth2_client_secret": "read"})
def proxy_secret(it: Subject) -> Made:
    digest = hashlib.sha256(it.pick(b"lab-only", twin=b"lab-other")).hexdigest()
    iap = {"enabled": True, "oauth2ClientId": "shop", "oauth2ClientSecretSha256": digest}
    defaults = {"loadBalancingScheme": "EXTERNAL", "connectionDraining": {"drainingTimeoutSec": 300}}
    path = put("compute", f"{GLOBAL}/backendServices/{it.name}", iap=iap, **defaults)
    block = f'''
        name = "{it.name}"
        iap {{
          enabled              = true
          oauth2_client_id     = "shop"
          oauth2_client_secret = "lab-only"
        }}
    '''
    return Made("google_compute_backend_service", path, block)
