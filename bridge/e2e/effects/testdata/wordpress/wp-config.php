<?php
// The settings of the WordPress that the tests start. It reaches no other host.
define('DB_HOST', 'localhost:' . getenv('DATABASE_SOCKET'));
define('DB_NAME', 'blog');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('ORIGIN'));
define('WP_SITEURL', getenv('ORIGIN'));
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('WP_ENVIRONMENT_TYPE', 'local');
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';

// WordPress uses these in place of its own functions.
function wp_mail() { return true; }
function get_avatar() { return ''; }

require_once ABSPATH . 'wp-settings.php';
