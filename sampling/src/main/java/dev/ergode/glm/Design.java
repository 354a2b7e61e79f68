package dev.ergode.glm;

import dev.ergode.numerics.Matrix;
import java.util.Arrays;

/**
 * The data of a generalised linear model, cut into panels of rows that stay in cache from the forward product to the
 * backward one. Runs of panels form blocks, the units that threads share out. The cuts depend on the shape alone.
 *
 * <p>One of the two products ends each dot product with a sum over vector lanes. So a narrow table has tall transposed
 * panels and a wide one has flat ones: either way, those dot products are long.
 */
public final class Design {
    private static final int PANEL_CELLS = 1 << 16;
    private static final int MAX_PANEL_ROWS = 1024;
    private static final int WIDE_COLUMNS = 256;
    private static final int WIDE_PANEL_ROWS = 32;
    private static final int ROW_MULTIPLE = 16;
    private static final int CACHE_CELLS = 1 << 21;

    // A block must be worth handing to a thread, and worth the partial gradient that it needs.
    private static final int MIN_BLOCK_CELLS = 1 << 15;
    private static final int MIN_BLOCK_ROWS = 200;
    private static final int MAX_BLOCKS = 64;

    final Family family;
    final boolean wide;
    final boolean outgrowsCache;
    final int panelRows;
    final int panelsInBlock;
    final Matrix[] panels;
    final double[][] outcomes;
    final double[][] perfectFits;
    private final int columns;

    /** A design of zeros, to be filled by {@link #setColumn} before any thread shares it. */
    public Design(Family family, double[] response, int columns) {
        int rows = response.length;
        this.family = family;
        this.columns = columns;
        this.wide = columns > WIDE_COLUMNS;
        this.outgrowsCache = (long) rows * columns > CACHE_CELLS;
        long mostBlocks = Math.min((long) rows * columns / MIN_BLOCK_CELLS, rows / MIN_BLOCK_ROWS);
        int blockRows = Math.ceilDiv(rows, Integer.highestOneBit(Math.clamp(mostBlocks, 1, MAX_BLOCKS)));
        panelsInBlock =
                Math.ceilDiv(blockRows, wide ? WIDE_PANEL_ROWS : Math.min(MAX_PANEL_ROWS, PANEL_CELLS / columns));
        panelRows = Math.ceilDiv(blockRows, panelsInBlock * ROW_MULTIPLE) * ROW_MULTIPLE;
        panels = new Matrix[Math.ceilDiv(rows, panelRows)];
        outcomes = new double[panels.length][];
        perfectFits = new double[panels.length][];
        for (int p = 0; p < panels.length; p++) {
            outcomes[p] = Arrays.copyOfRange(response, p * panelRows, Math.min(rows, (p + 1) * panelRows));
            perfectFits[p] = family.perfectFit(outcomes[p]);
            panels[p] = wide ? Matrix.byRows(outcomes[p].length, columns) : Matrix.byTiles(columns, outcomes[p].length);
        }
    }

    public void setColumn(int column, double[] values) {
        for (int p = 0; p < panels.length; p++) {
            for (int row = 0; row < outcomes[p].length; row++) {
                panels[p].set(wide ? row : column, wide ? column : row, values[p * panelRows + row]);
            }
        }
    }

    public int columns() {
        return columns;
    }

    public int blocks() {
        return Math.ceilDiv(panels.length, panelsInBlock);
    }
}
