/** A check's report as text, JSON, JUnit XML and a page. */
package dev.kagari.cli.report;
