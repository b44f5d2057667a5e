// Package image tests the Dockerfile with buildah, which needs no daemon. The tests need the build tag "image".
package image
