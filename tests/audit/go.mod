module reconcile/audit

go 1.24
