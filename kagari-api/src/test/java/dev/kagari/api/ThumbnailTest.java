package dev.kagari.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ThumbnailTest {
    private static BufferedImage decoded(int width, int height, IntUnaryOperator pixel) throws IOException {
        Thumbnail thumbnail = Thumbnail.ofPixels(
                width, height, IntStream.range(0, width * height).map(pixel).toArray());
        assertThat(Thumbnail.ofPng(thumbnail.png())).contains(thumbnail);
        return ImageIO.read(new ByteArrayInputStream(thumbnail.png()));
    }

    @Test
    void pictureOfTheRightSizeKeepsEveryPixel() throws IOException {
        int[] pixels =
                new Random(1).ints(320 * 180).map(pixel -> pixel | 0xFF000000).toArray();
        assertThat(decoded(320, 180, i -> pixels[i]).getRGB(0, 0, 320, 180, null, 0, 320))
                .isEqualTo(pixels);
    }

    @Test
    void tallerPictureIsCroppedAndAveraged() throws IOException {
        BufferedImage image = decoded(640, 480, i -> i / 640 < 60 || i / 640 >= 420 ? 0xFF0000 : i % 2 * 0xC8);
        assertThat(image.getRGB(0, 0, 320, 180, null, 0, 320)).containsOnly(0xFF000064);
    }

    @Test
    void anySizeWillDo() throws IOException {
        var random = new Random(1);
        for (int i = 0; i < 30; i++) {
            assertThat(decoded(1 + random.nextInt(700), 1 + random.nextInt(400), at -> 0x123456)
                            .getRGB(319, 179))
                    .isEqualTo(0xFF123456);
        }
        assertThat(Thumbnail.ofPng(new byte[100])).isEmpty();
    }
}
