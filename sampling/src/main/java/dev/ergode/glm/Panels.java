package dev.ergode.glm;

import dev.ergode.numerics.Kernels;
import dev.ergode.numerics.Matrix;
import java.util.Arrays;

/**
 * A tall constant matrix, cut into panels of rows that stay in cache from the forward product to the backward one. Runs
 * of panels form blocks, the units that threads share out. The cuts depend on the shape alone.
 *
 * <p>One of the two products ends each dot product with a sum over vector lanes. So a narrow table has tall transposed
 * panels and a wide one has flat ones: either way, those dot products are long.
 */
public final class Panels {
    private static final Kernels KERNELS = Kernels.best();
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

    final int panelsInBlock;
    private final boolean wide;
    private final boolean outgrowsCache;
    private final int rows;
    private final int rowsInPanel;
    private final Matrix[] panels;

    /** Zeros, to be filled before any thread shares them. */
    public Panels(int rows, int columns) {
        this.rows = rows;
        this.wide = columns > WIDE_COLUMNS;
        this.outgrowsCache = (long) rows * columns > CACHE_CELLS;
        long mostBlocks = Math.min((long) rows * columns / MIN_BLOCK_CELLS, rows / MIN_BLOCK_ROWS);
        int blockRows = Math.ceilDiv(rows, Integer.highestOneBit(Math.clamp(mostBlocks, 1, MAX_BLOCKS)));
        panelsInBlock =
                Math.ceilDiv(blockRows, wide ? WIDE_PANEL_ROWS : Math.min(MAX_PANEL_ROWS, PANEL_CELLS / columns));
        rowsInPanel = Math.ceilDiv(blockRows, panelsInBlock * ROW_MULTIPLE) * ROW_MULTIPLE;
        panels = new Matrix[Math.ceilDiv(rows, rowsInPanel)];
        Arrays.setAll(panels, p -> wide ? Matrix.byRows(rows(p), columns) : Matrix.byTiles(columns, rows(p)));
    }

    public int count() {
        return panels.length;
    }

    /** In each panel but the last. */
    public int rowsInPanel() {
        return rowsInPanel;
    }

    public int rows(int panel) {
        return Math.min(rowsInPanel, rows - panel * rowsInPanel);
    }

    public void set(int row, int column, double value) {
        int within = row % rowsInPanel;
        panels[row / rowsInPanel].set(wide ? within : column, wide ? column : within, value);
    }

    /** Brings a panel from main memory, if it is there. The result means nothing, but must be stored. */
    double prefetch(int panel) {
        return outgrowsCache ? panels[panel].prefetch() : 0;
    }

    /** The same for all the panels, of a matrix that is one of many. */
    public double prefetch() {
        double sum = 0;
        for (Matrix panel : panels) {
            sum += panel.prefetch();
        }
        return sum;
    }

    /** Adds the panel times each of the first {@code count} rows of the factors to that row of the products. */
    public void addProduct(int panel, Matrix factors, int count, Matrix products) {
        multiply(factors, count, panels[panel], wide, products);
    }

    /** The same with the panel's transpose. */
    public void addTransposedProduct(int panel, Matrix factors, int count, Matrix products) {
        multiply(factors, count, panels[panel], !wide, products);
    }

    private static void multiply(Matrix left, int count, Matrix panel, boolean transposed, Matrix out) {
        if (transposed) {
            KERNELS.addProductWithTranspose(left, count, panel, out);
        } else {
            KERNELS.addProduct(left, count, panel, out);
        }
    }
}
