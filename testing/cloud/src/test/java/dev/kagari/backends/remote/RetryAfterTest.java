package dev.kagari.backends.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.cloud.servers.Answer;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7                             | 7000
            0.25                          | 250
            Sat, 15 Jun 2019 12:00:40 GMT | 40000
            Sat, 15 Jun 2019 11:00:00 GMT | 0
            99999999999999999999          | 3600000
            -3                            |
            soon                          |
            """)
    void isReadInEachFormByTheServicesClockAndKeptWithinAnHour(String header, Long millis) {
        Answer answer = Answer.of(429).with("Retry-After", header).with("Date", "Sat, 15 Jun 2019 12:00:00 GMT");
        assertThat(Canned.reply(answer).retryAfter())
                .isEqualTo(Optional.ofNullable(millis).map(Duration::ofMillis));
    }
}
