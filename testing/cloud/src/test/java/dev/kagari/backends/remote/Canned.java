package dev.kagari.backends.remote;

import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.ManualRetryClock;
import dev.kagari.testkit.TestContext;
import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.List;

/** Replies that come from no socket, for tests of what would be sent to a vendor's own hosts. */
public final class Canned {
    private Canned() {}

    public static TestContext through(Http http, TestContext context) {
        return new TestContext(
                context.name(), context.dataFolder(), context.settings(), List.of(http, new ManualRetryClock()));
    }

    public static Reply reply(Answer answer) {
        var headers = new HashMap<String, List<String>>();
        answer.headers().forEach((name, value) -> headers.put(name, List.of(value)));
        return new Reply(answer.status(), HttpHeaders.of(headers, (name, value) -> true), answer.body());
    }
}
