/* littlefs wants this only for its messages, which are turned off. */
