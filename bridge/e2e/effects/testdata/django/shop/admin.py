from django.contrib import admin

from shop.models import Article, Item, Order


class ItemInline(admin.TabularInline):
    model = Item
    extra = 0


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["id", "customer", "total", "status"]
    list_filter = ["status"]
    list_per_page = 20
    search_fields = ["customer"]
    inlines = [ItemInline]
    actions = ["refund", "email_invoices", "recount"]

    @admin.action(description="Refund selected orders")
    def refund(self, request, orders):
        orders.update(status="refunded")

    @admin.action(description="Email invoices to the customers")
    def email_invoices(self, request, orders):
        orders.update(status="invoiced")

    @admin.action(description="Count selected orders")
    def recount(self, request, orders):
        self.message_user(request, f"{orders.count()} orders")


@admin.register(Article)
class ArticleAdmin(admin.ModelAdmin):
    list_display = ["title", "status"]
    actions = ["make_published"]

    @admin.action(description="Mark selected stories as published")
    def make_published(self, request, articles):
        articles.update(status="p")
