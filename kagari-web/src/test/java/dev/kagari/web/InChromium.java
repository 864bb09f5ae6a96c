package dev.kagari.web;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;

/** Marks tests that drive a real browser. */
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@EnabledIf(value = "dev.kagari.web.Chromium#isInstalled", disabledReason = "There is no chromium on the PATH.")
@ExtendWith(Chromium.class)
@interface InChromium {}
