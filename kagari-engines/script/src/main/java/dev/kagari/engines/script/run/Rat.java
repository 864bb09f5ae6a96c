package dev.kagari.engines.script.run;

import java.math.BigInteger;

/** An exact fraction in lowest terms, with a positive denominator. */
record Rat(BigInteger numerator, BigInteger denominator) implements Comparable<Rat> {
    private static final int MAX_BITS = 4096;

    static Rat of(BigInteger numerator, BigInteger denominator) {
        if (denominator.signum() == 0) {
            throw Arithmetic.divisionByZero();
        }
        BigInteger common = numerator.gcd(denominator).multiply(BigInteger.valueOf(denominator.signum()));
        var rat = new Rat(numerator.divide(common), denominator.divide(common));
        if (!fits(rat.numerator, rat.denominator)) {
            throw new Fault("Overflow: a Rat has grown past " + MAX_BITS + " bits.");
        }
        return rat;
    }

    static Rat of(long numerator, long denominator) {
        return of(BigInteger.valueOf(numerator), BigInteger.valueOf(denominator));
    }

    static boolean fits(BigInteger numerator, BigInteger denominator) {
        return Math.max(numerator.bitLength(), denominator.bitLength()) <= MAX_BITS;
    }

    Rat plus(Rat other) {
        return of(
                numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
                denominator.multiply(other.denominator));
    }

    Rat times(Rat other) {
        return of(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
    }

    Rat negated() {
        return new Rat(numerator.negate(), denominator);
    }

    Rat inverted() {
        return of(/* numerator= */ denominator, /* denominator= */ numerator);
    }

    @Override
    public int compareTo(Rat other) {
        return numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
    }

    @Override
    public String toString() {
        return denominator.equals(BigInteger.ONE) ? numerator.toString() : numerator + "/" + denominator;
    }
}
