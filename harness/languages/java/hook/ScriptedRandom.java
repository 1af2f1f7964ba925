package stepgrade;

import java.math.BigInteger;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A generator that follows the script. It has methods that Random only gained in Java 17, so none is marked @Override. */
@SuppressWarnings("serial")
public final class ScriptedRandom extends Random {

    private static final long LARGEST_TOLD = (1L << 53) - 1;

    ScriptedRandom() {
        super(1);
    }

    /** One of `size` numbers from 0. From a wide range, it serves both those who scale it and those who take a remainder. */
    private static long pick(long[] draw, long size) {
        long scaled = BigInteger.valueOf(size)
            .multiply(BigInteger.valueOf(2 * draw[0] + 1))
            .divide(BigInteger.valueOf(2 * draw[1]))
            .longValue();
        return size >= 2.0 * draw[1] * draw[1] ? scaled - (scaled % draw[1]) + draw[0] : scaled;
    }

    public long nextLong(long origin, long bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        long size = bound - origin > 0 ? bound - origin : Long.MAX_VALUE;
        boolean fits = size <= LARGEST_TOLD && Math.abs((double) origin) <= LARGEST_TOLD;
        long[] draw = Chance.take(fits ? size : null, fits ? origin : null, null);
        if (draw != null) return origin + pick(draw, size);
        return (
            origin +
            (size <= Integer.MAX_VALUE
                ? Chance.SEEDED.nextInt((int) size)
                : Math.floorMod(Chance.SEEDED.nextLong(), size))
        );
    }

    public long nextLong(long bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        return nextLong(0, bound);
    }

    public long nextLong() {
        long[] draw = Chance.take(null, null, null);
        return draw == null ? Chance.SEEDED.nextLong() : pick(draw, Long.MAX_VALUE);
    }

    public int nextInt(int origin, int bound) {
        return (int) nextLong(origin, bound);
    }

    public int nextInt(int bound) {
        return (int) nextLong(bound);
    }

    public int nextInt() {
        long[] draw = Chance.take(null, null, null);
        return draw == null ? Chance.SEEDED.nextInt() : (int) pick(draw, Integer.MAX_VALUE);
    }

    public boolean nextBoolean() {
        long[] draw = Chance.take(2L, null, null);
        return (draw == null ? Chance.SEEDED.nextInt(2) : pick(draw, 2)) == 1;
    }

    public double nextDouble() {
        return Chance.fraction();
    }

    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    public double nextDouble(double origin, double bound) {
        if (!(origin < bound)) throw new IllegalArgumentException("bound must be greater than origin");
        return origin + nextDouble() * (bound - origin);
    }

    public float nextFloat() {
        return Math.min((float) nextDouble(), Math.nextDown(1f));
    }

    public double nextGaussian() {
        Chance.unscripted("nextGaussian");
        return Chance.SEEDED.nextGaussian();
    }

    public double nextGaussian(double mean, double deviation) {
        return mean + deviation * nextGaussian();
    }

    public double nextExponential() {
        Chance.unscripted("nextExponential");
        return -Math.log(1 - Chance.SEEDED.nextDouble());
    }

    public void nextBytes(byte[] bytes) {
        Chance.unscripted("nextBytes");
        Chance.SEEDED.nextBytes(bytes);
    }

    private static LongStream times(long size) {
        if (size < 0) throw new IllegalArgumentException("size must be non-negative");
        return LongStream.range(0, size);
    }

    public IntStream ints(long size, int origin, int bound) {
        return times(size).mapToInt(index -> nextInt(origin, bound));
    }

    public IntStream ints(int origin, int bound) {
        return ints(Long.MAX_VALUE, origin, bound);
    }

    public IntStream ints(long size) {
        return times(size).mapToInt(index -> nextInt());
    }

    public IntStream ints() {
        return ints(Long.MAX_VALUE);
    }

    public LongStream longs(long size, long origin, long bound) {
        return times(size).map(index -> nextLong(origin, bound));
    }

    public LongStream longs(long origin, long bound) {
        return longs(Long.MAX_VALUE, origin, bound);
    }

    public LongStream longs(long size) {
        return times(size).map(index -> nextLong());
    }

    public LongStream longs() {
        return longs(Long.MAX_VALUE);
    }

    public DoubleStream doubles(long size, double origin, double bound) {
        return times(size).mapToDouble(index -> nextDouble(origin, bound));
    }

    public DoubleStream doubles(double origin, double bound) {
        return doubles(Long.MAX_VALUE, origin, bound);
    }

    public DoubleStream doubles(long size) {
        return doubles(size, 0, 1);
    }

    public DoubleStream doubles() {
        return doubles(Long.MAX_VALUE);
    }
}
