/* Joins littlefs to a chip's flash, for runtime/lib/_xc/files/littlefs.py. It is C so that littlefs's own header gives
   the layouts. Paths are absolute and have no `.` or `..`. A negative result is an error's number on Linux. */

#include "lfs.c"
#include "lfs_util.c"

enum {
    BLOCK_SIZE = 4096,
    /* littlefs keeps a file of up to an eighth of a block in its folder, and only if the cache holds all of it. */
    CACHE_SIZE = BLOCK_SIZE / 8,
    /* These three are MicroPython's. The attribute holds the nanoseconds since 1970. */
    ERASES_BEFORE_MOVING = 100,
    LOOKAHEAD_SIZE = 32,
    MODIFIED_ATTRIBUTE = 1,

    BUSY = -16,
    NOT_BLANK = -124,
};

/* `Flash` in runtime/src/flash/mod.rs. */
struct flash {
    uint32_t program_size;
    void (*erase)(uintptr_t address);
    void (*program)(uintptr_t address, const void *data, uint32_t length);
};

struct file {
    lfs_file_t open;
    struct lfs_file_config config;
    struct lfs_attr attribute;
    int64_t modified;
    uint32_t cache[CACHE_SIZE / 4];
};

struct status {
    int64_t is_folder, size, modified;
};

static lfs_t volume;
static struct lfs_config config;
static const struct flash *driver;
static const uint8_t *storage;

/* An interrupt handler may read a file, but littlefs cannot be entered twice. */
static volatile bool is_busy;
#define ALONE(work) (is_busy ? BUSY : (is_busy = true, finish(work)))

static int finish(int result) {
    is_busy = false;
    return result == LFS_ERR_CORRUPT ? LFS_ERR_IO : result;
}

/* The flash. A damaged volume can name any block, and the program lies next to it. */

static int read_flash(const struct lfs_config *, lfs_block_t block, lfs_off_t offset, void *data, lfs_size_t length) {
    if (block >= config.block_count) return LFS_ERR_IO;
    memcpy(data, storage + block * BLOCK_SIZE + offset, length);
    return 0;
}

static int program_flash(const struct lfs_config *, lfs_block_t block, lfs_off_t offset, const void *data, lfs_size_t length) {
    if (block >= config.block_count) return LFS_ERR_IO;
    driver->program((uintptr_t)storage + block * BLOCK_SIZE + offset, data, length);
    return 0;
}

static int erase_flash(const struct lfs_config *, lfs_block_t block) {
    if (block >= config.block_count) return LFS_ERR_IO;
    driver->erase((uintptr_t)storage + block * BLOCK_SIZE);
    return 0;
}

static int sync_flash(const struct lfs_config *) { return 0; }

/* Formatting. It is first rehearsed on imaginary blank flash, as far as its first write. Storage counts as blank if it
   holds no more than a part of that write, which is what a power cut in an earlier formatting leaves. */

static int read_nothing(const struct lfs_config *, lfs_block_t, lfs_off_t, void *data, lfs_size_t length) {
    memset(data, 0xFF, length);
    return 0;
}

static int erase_nothing(const struct lfs_config *, lfs_block_t) { return 0; }

static int judge_first_write(const struct lfs_config *, lfs_block_t block, lfs_off_t offset, const void *data, lfs_size_t length) {
    const uint32_t *words = (const uint32_t *)storage, *written = data;
    uint32_t first = (block * BLOCK_SIZE + offset) / 4;
    for (uint32_t index = 0; index < config.block_count * BLOCK_SIZE / 4; index++) {
        uint32_t kept = index - first < length / 4 ? written[index - first] : UINT32_MAX;
        if ((words[index] & kept) != kept) return NOT_BLANK;
    }
    return LFS_ERR_IO;
}

/* littlefs finishes an interrupted rename only at the next write, and until then hides the name after the old one. */
static int finish_rename(void) { return lfs_gstate_hasmove(&volume.gdisk) ? lfs_fs_mkconsistent(&volume) : 0; }

static int mount(void) {
    if (lfs_mount(&volume, &config) == 0) return finish_rename();
    struct lfs_config rehearsal = config;
    rehearsal.read = read_nothing;
    rehearsal.erase = erase_nothing;
    rehearsal.prog = judge_first_write;
    if (lfs_format(&volume, &rehearsal) != LFS_ERR_IO) return NOT_BLANK;
    return lfs_format(&volume, &config) ?: lfs_mount(&volume, &config);
}

int xc_files_mount(const struct flash *flash, const uint8_t *start, uint32_t size) {
    static uint32_t read_cache[CACHE_SIZE / 4], program_cache[CACHE_SIZE / 4], lookahead[LOOKAHEAD_SIZE / 4];
    driver = flash;
    storage = start;
    config = (struct lfs_config){
        .read = read_flash, .prog = program_flash, .erase = erase_flash, .sync = sync_flash,
        .read_size = 32, .prog_size = flash->program_size, .block_size = BLOCK_SIZE, .block_count = size / BLOCK_SIZE,
        .block_cycles = ERASES_BEFORE_MOVING, .cache_size = CACHE_SIZE, .lookahead_size = LOOKAHEAD_SIZE,
        .read_buffer = read_cache, .prog_buffer = program_cache, .lookahead_buffer = lookahead,
    };
    return ALONE(mount());
}

/* Paths. */

static int describe(const char *path, struct status *status) {
    struct lfs_info info;
    int error = lfs_stat(&volume, path, &info);
    if (error) return error;
    status->is_folder = info.type == LFS_TYPE_DIR;
    status->size = status->is_folder ? 0 : info.size;
    if (lfs_getattr(&volume, path, MODIFIED_ATTRIBUTE, &status->modified, 8) != 8) status->modified = 0;
    return 0;
}

int xc_files_status(const char *path, struct status *status) { return ALONE(describe(path, status)); }

static int list(const char *path, char *names, uint32_t room) {
    lfs_dir_t folder;
    struct lfs_info info;
    uint32_t length = 0;
    int result = lfs_dir_open(&volume, &folder, path);
    if (result) return result;
    /* The first two are `.` and `..`. */
    for (int count = 0; (result = lfs_dir_read(&volume, &folder, &info)) > 0; count++) {
        uint32_t size = count < 2 ? 0 : strlen(info.name) + 1;
        if (length + size <= room) memcpy(names + length, info.name, size);
        length += size;
    }
    lfs_dir_close(&volume, &folder);
    return result ?: (int)length;
}

/* Stores each name that fits, with a zero byte after it, and gives the room that all of them need. */
int xc_files_list(const char *path, char *names, uint32_t room) { return ALONE(list(path, names, room)); }

int xc_files_make_folder(const char *path) { return ALONE(lfs_mkdir(&volume, path)); }

/* littlefs before 2.11 miscounts its orphans if a block moves for wear while a folder is being dropped. */
static int remove_or_rename(const char *path, const char *new_path, bool is_folder) {
    config.block_cycles = is_folder ? -1 : ERASES_BEFORE_MOVING;
    int result = new_path ? lfs_rename(&volume, path, new_path) : lfs_remove(&volume, path);
    config.block_cycles = ERASES_BEFORE_MOVING;
    return finish_rename() ?: result;
}

int xc_files_remove(const char *path, int is_folder) { return ALONE(remove_or_rename(path, NULL, is_folder)); }

int xc_files_rename(const char *old_path, const char *new_path, int is_folder) {
    return ALONE(remove_or_rename(old_path, new_path, is_folder));
}

int xc_files_used_blocks(void) { return ALONE(lfs_fs_size(&volume)); }

/* Open files. The library gives each its memory, and opens a file only once at a time. */

int xc_file_memory(void) { return sizeof(struct file); }

int xc_file_open(struct file *file, const char *path, int creates) {
    file->attribute = (struct lfs_attr){MODIFIED_ATTRIBUTE, &file->modified, sizeof file->modified};
    /* With no attribute yet, so that a file that is only read is never written. */
    file->config = (struct lfs_file_config){.buffer = file->cache, .attrs = &file->attribute};
    return ALONE(lfs_file_opencfg(&volume, &file->open, path, LFS_O_RDWR | (creates ? LFS_O_CREAT : 0), &file->config));
}

/* What has not been committed is dropped. */
int xc_file_close(struct file *file) {
    file->open.flags |= LFS_F_ERRED;
    return ALONE(lfs_file_close(&volume, &file->open));
}

int xc_file_commit(struct file *file) { return ALONE(lfs_file_sync(&volume, &file->open)); }

int xc_file_size(struct file *file) { return lfs_file_size(&volume, &file->open); }

/* Notes a change. That also keeps the file's blocks from being reused, even once it has lost its name. */
void xc_file_touch(struct file *file, int64_t now) {
    file->modified = now;
    file->config.attr_count = 1;
    file->open.flags |= LFS_F_DIRTY;
}

/* A seek in littlefs before 2.10 trusts the cache after a read that ended with its block, and then reads wrong data. */
static void forget_finished_block(lfs_file_t *file) {
    if ((file->flags & (LFS_F_READING | LFS_F_INLINE)) == LFS_F_READING && file->off == BLOCK_SIZE) file->cache.size = 0;
}

static int transfer(lfs_file_t *file, int32_t position, uint8_t *data, uint32_t length, bool writes) {
    forget_finished_block(file);
    int result = lfs_file_seek(&volume, file, position, LFS_SEEK_SET);
    if (result < 0) return result;
    return writes ? lfs_file_write(&volume, file, data, length) : lfs_file_read(&volume, file, data, length);
}

int xc_file_read(struct file *file, int32_t position, uint8_t *data, uint32_t start, uint32_t length) {
    return ALONE(transfer(&file->open, position, data + start, length, false));
}

int xc_file_write(struct file *file, int32_t position, uint8_t *data, uint32_t start, uint32_t length) {
    return ALONE(transfer(&file->open, position, data + start, length, true));
}

static int resize(lfs_file_t *file, int32_t size) {
    /* Truncating seeks, more than once. From the start and with nothing under way, none of those can go wrong. */
    int error = lfs_file_flush(&volume, file);
    file->pos = 0;
    return error ?: lfs_file_truncate(&volume, file, size);
}

int xc_file_truncate(struct file *file, int32_t size) { return ALONE(resize(&file->open, size)); }
