// Package names holds constants that other packages of the fixture use as keys.
package names

const (
	prefix = "token_"
	TTL    = prefix + "ttl"
	Uses   = prefix + "uses"
)
