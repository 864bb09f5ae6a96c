/** The connection to a page, which a server gives the browser backends. */
package dev.kagari.browser;
