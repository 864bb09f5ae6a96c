package dev.kagari.web.http;

import java.util.List;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Lets in only what this server's own page asks for, and sets the headers that confine that page. */
final class SameOriginFilter extends Handler.Wrapper {
    static final String POLICY_HEADER = "Content-Security-Policy";
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
                    + " media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                    + " require-trusted-types-for 'script'";
    private static final int DEFAULT_PORT = 80;

    SameOriginFilter(Handler inner) {
        super(inner);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        response.getHeaders()
                .put(POLICY_HEADER, POLICY)
                .put("X-Content-Type-Options", "nosniff")
                .put("Cross-Origin-Resource-Policy", "same-origin")
                .put("Referrer-Policy", "no-referrer")
                .put(HttpHeader.CACHE_CONTROL, "no-store");
        HttpFields headers = request.getHeaders();
        int port = Request.getLocalPort(request);
        String suffix = port == DEFAULT_PORT ? "" : ":" + port;
        String own = WebServer.HOST + suffix;
        String host = String.valueOf(headers.get(HttpHeader.HOST));
        String origin = headers.get(HttpHeader.ORIGIN);
        if (host.equalsIgnoreCase("localhost" + suffix)) {
            // A browser would keep a second set of saves under that name.
            response.getHeaders().put(HttpHeader.LOCATION, "http://" + own + "/");
            refuse(response, callback, HttpStatus.TEMPORARY_REDIRECT_307, "Open http://" + own + "/.");
        } else if (!host.equals(own)) {
            // Any other name may be one that a foreign site has pointed at this machine.
            refuse(response, callback, HttpStatus.FORBIDDEN_403, "This server answers only to http://" + own + "/.");
        } else if (origin == null
                ? headers.contains(HttpHeader.UPGRADE, "websocket")
                : !origin.equals("http://" + own)) {
            refuse(response, callback, HttpStatus.FORBIDDEN_403, "This server answers only its own page.");
        } else if (!List.of("GET", "HEAD").contains(request.getMethod())) {
            response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD");
            refuse(response, callback, HttpStatus.METHOD_NOT_ALLOWED_405, "Use GET or HEAD.");
        } else if (!super.handle(request, response, callback)) {
            refuse(response, callback, HttpStatus.NOT_FOUND_404, "There is no such file.");
        }
        return true;
    }

    static void refuse(Response response, Callback callback, int status, String why) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
        Content.Sink.write(response, true, why + "\n", callback);
    }
}
