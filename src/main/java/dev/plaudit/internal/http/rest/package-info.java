/** Routes REST requests to actions, and serves the probes, the metrics and the OpenAPI file. */
@NullMarked
package dev.plaudit.internal.http.rest;

import org.jspecify.annotations.NullMarked;
