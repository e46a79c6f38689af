/** How the verticles reach each other, and how other programs reach Plaudit on the event bus. */
@ModuleGen(name = "plaudit", groupPackage = "dev.plaudit")
@NullMarked
package dev.plaudit.bus;

import io.vertx.codegen.annotations.ModuleGen;
import org.jspecify.annotations.NullMarked;
