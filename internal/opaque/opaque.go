// Package opaque lets a public type carry a value that only Pawl's own packages
// can reach, without a getter in its API.
package opaque

// Box holds the value. Embed it under an unexported alias.
type Box[T any] struct{ value T }

// Wrap puts a value in a box.
func Wrap[T any](value T) Box[T] { return Box[T]{value} }

func (b Box[T]) get() T       { return b.value }
func (b *Box[T]) set(value T) { b.value = value }

// Holder is any type that embeds a Box[T].
type Holder[T any] interface{ get() T }

// Get returns the value inside h.
func Get[T any](h Holder[T]) T { return h.get() }

// Set replaces the value inside h.
func Set[T any](h interface{ set(T) }, value T) { h.set(value) }
