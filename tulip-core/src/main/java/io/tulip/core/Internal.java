package io.tulip.core;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a package or a class that is public only for Tulip's other packages. It may change in any
 * release. Everything else that is public is the API.
 */
@Documented
@Target({ElementType.PACKAGE, ElementType.TYPE})
public @interface Internal {}
